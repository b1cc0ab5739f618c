import type { Finding, Move, StepRule } from '../finding.ts';
import { awaitedAt, eventOf, type Member, triggersOf } from '../system.ts';
import { aboutHanging, aboutPivot } from './explain-commit.ts';
import type { Scenario } from './scenarios.ts';
import type { Violation } from './violations.ts';

export type Explanation = Pick<Finding, 'severity' | 'message' | 'remedy' | 'breaks'>;

export function explain(origin: Member, violation: Violation, scenario: Scenario): Finding {
  const { rule, step, moves, shortest = true } = violation;
  const explanation = violation.step
    ? aboutStep(violation.rule, violation.step, origin, moves ?? [])
    : violation.rule === 'never-ends'
      ? aboutHanging(origin, scenario, moves ?? [])
      : aboutCompletion(violation.rule, origin, scenario, moves);
  return {
    rule,
    flow: origin.flow.name,
    subject: (step ?? origin).id,
    ...explanation,
    // It passes by itself, once the sagas that the retired handlers began have ended.
    ...(scenario.setting.beforeRetirement && { severity: 'warning' }),
    trace: moves && { ...scenario.setting, moves: withLateDeadline(moves), shortest },
  };
}

/** The search lets the deadline pass first. It reads better just before it is first heard of. */
function withLateDeadline(moves: readonly Move[]): readonly Move[] {
  const [first, ...rest] = moves;
  if (first?.kind !== 'deadline') return moves;
  const heard = rest.findIndex((move) => 'event' in move && move.event === first.emits);
  return rest.toSpliced(heard === -1 ? rest.length : heard, 0, first);
}

function aboutStep(rule: StepRule, step: Member, origin: Member, moves: readonly Move[]): Explanation {
  const { id } = step;
  const broken = { severity: 'error', breaks: 'G4' } as const;
  const undoer =
    moves
      .filter((move) => move.kind === 'deliver')
      .find((move) => `${move.participant}/${move.handler}` === id && step.unwinders.includes(move.event))
      ?.event ?? step.flow.cancels;
  const keepApart = `Undo it only on events that rule completion out. Take ${undoer} out of its undo.on, or make completion wait for the success of the step that emits it.`;
  const addUndo = step.features.includes('effect')
    ? 'Give it an "undo" and "effect.reverse"'
    : 'Give it an "undo" (an empty one, if it only reads)';
  const asPivot = origin.commit
    ? `run it after the pivot, with phase: 'after-pivot'`
    : `make it the pivot (phase: 'pivot', triggered by a "commit" of ${origin.id})`;
  const orPivot = `or, if it cannot be taken back, ${asPivot}, or make it a reaction to ${origin.flow.completes}`;
  // It is the pivot, or follows it, in newer sagas only.
  const undoRemedy = (...more: string[]): string =>
    step.phase
      ? `None for sagas that began before the flow had its "commit". Put them right by hand if they are cancelled.`
      : `${[addUndo, ...more, orPivot].join('; ')}.`;
  switch (rule) {
    case 'commit-too-early':
    case 'cancelled-after-pivot':
      return aboutPivot(rule, step, origin);
    case 'completed-but-undone':
      return { ...broken, message: `A saga can complete with ${id} undone.`, remedy: keepApart };
    case 'completed-but-blocked':
      return {
        ...broken,
        message: `A saga can complete after an undo has blocked ${id}.`,
        remedy: keepApart,
      };
    case 'completed-but-refused':
      return {
        ...broken,
        message: `${id} can refuse, but completion does not wait for it to succeed.`,
        remedy: `Make complete.on of ${origin.id} wait for ${eventOf(step, 'success')}, with all(), and let no other handler emit it. If a saga may complete without this step, make the step a reaction.`,
      };
    case 'cancelled-but-confirmed':
      return {
        ...broken,
        message: `A saga can be cancelled with ${id} confirmed, and so beyond undoing.`,
        remedy: `Let only ${origin.id} emit ${step.flow.completes}.`,
      };
    case 'never-undone':
      return {
        ...broken,
        message: `A saga can be cancelled and ${id} never undone.`,
        remedy: `It must hear ${origin.flow.cancels}. Have every participant import the flow from one place.`,
      };
    case 'no-undo-before-refusal':
      return {
        ...broken,
        message: `${id} has no undo, and another step can refuse once it has run.`,
        remedy: undoRemedy('or run it after every step that can refuse'),
      };
    case 'no-undo':
      return {
        ...broken,
        severity: 'warning',
        message: `${id} has no undo, so a deadline or a cancel leaves what it did standing.`,
        remedy: undoRemedy(),
      };
    case 'refusal-ends-by-deadline':
      return {
        severity: 'error',
        message: `When ${id} refuses, a saga can hang until its deadline.`,
        remedy: `Add ${eventOf(step, 'refusal')} to cancel.on of ${origin.id}, or to undo.on of a step that is sure to have run, and whose undo leads there.`,
      };
    case 'never-runs':
      return {
        severity: 'warning',
        message: `${id} can never run.`,
        remedy: `Give it a trigger that a saga can reach. It waits for ${triggersOf(step).join(' and ') || 'nothing'}.`,
      };
  }
}

function aboutCompletion(
  rule: 'never-completes' | 'stalls',
  origin: Member,
  { setting, steps }: Scenario,
  moves: readonly Move[] | undefined,
): Explanation {
  const { flowVersion, absent } = setting;
  const missing = awaitedAt(origin.triggers, flowVersion).filter(
    (event) => !moves?.some(({ emits }) => emits === event),
  );
  const waiting = `Completion waits for ${missing.join(' and ') || 'the go-ahead'}.`;
  const retired = steps.filter((step) => step.retired).map(({ id }) => id);
  let remedy = 'Make every event on the way to it follow from the success of the steps before.';
  if (steps.some(({ since = 0 }) => since > flowVersion)) {
    remedy = `If a step with "since" replaces another, that one is missing: declare it again, with the same version as its "until". If not, wherever the new step's event is awaited, wrap it in since() with that version.`;
  }
  if (steps.some(({ until = Infinity }) => until <= flowVersion)) {
    remedy = `Replace a step that has "until" with one whose "since" is the same version, or wrap its event in until() wherever it is awaited.`;
  }
  if (retired.length > 0 && !setting.beforeRetirement) {
    remedy = `Nothing may wait for a retired step: ${retired.join(', ')}. Give it "until" and a new flow version, in place of "retired".`;
  }
  if (absent.length > 0) {
    remedy = `A step that the ending waits for needs "since" and a new flow version, in place of from: 'now'.`;
  }
  const message =
    rule === 'stalls'
      ? 'A saga can hang until its deadline though no step refuses.'
      : 'A saga can never complete.';
  return { severity: 'error', message: `${message} ${waiting}`, remedy };
}
