import type { Finding } from '../finding.ts';
import { findingsOf, type Mistake, phaseMistakes } from '../inspect/phases.ts';
import { awaitedAt, eventOf, type Flow, type Member, takesPartAt } from '../system.ts';
import type { Plan, PlannedAsk } from './types.ts';

const WHERE = {
  pivot: 'is the pivot',
  'after-pivot': 'comes after the pivot',
  before: 'comes before any pivot',
};

/** Those that serve it in this version; or, if none does, those that serve it in others. */
export function serversOf({ steps }: Flow, { command }: PlannedAsk, version: number): Member[] {
  const all = steps.filter(({ serves }) => serves === command.name);
  const present = all.filter((step) => takesPartAt(step, version));
  return present.length > 0 ? present : all.slice(0, 1);
}

/** Where a plan and the steps that serve it do not fit together. It needs no saga to be run. */
export function contractMistakes(flow: Flow, origin: Member, plans: readonly Plan[]): Finding[] {
  const mistakes = [
    ...plans.flatMap((plan) =>
      [...plan.asks.values()].flatMap((ask) => [...mistakesOf(flow, origin, plan, ask)]),
    ),
    ...flow.steps.flatMap((step) => [...unplanned(step, origin, plans)]),
    ...flow.steps.flatMap((step) => [...phaseMistakes(step)]),
  ];
  return [...findingsOf(flow, mistakes), ...neverAsked(flow, plans)];
}

function* mistakesOf(flow: Flow, origin: Member, { version }: Plan, ask: PlannedAsk): Generator<Mistake> {
  const { name, command, phase } = ask;
  const named = `"${name}"${version === flow.version ? '' : ` of version ${version}`}`;
  const [step, rival] = serversOf(flow, ask, version);
  if (phase === 'after-pivot' && command.refuses !== undefined) {
    yield [
      'refuses-after-pivot',
      step?.id ?? command.name,
      `${named} comes after the pivot, and its command "${command.name}" can refuse. The saga could then neither complete nor unwind.`,
      'Ask it before the pivot; or remove "refuses" from the command, and have its step throw until it can succeed.',
    ];
  }
  if (!step) {
    yield [
      'not-served',
      command.name,
      `${origin.id} asks "${command.name}" as ${named}, and no step of "${flow.name}" serves that command. A saga would wait for its answer, and then for its undo, for ever.`,
      'Declare a step for it with serve(), or add its participant to the check (one in another language, as a declarations file).',
    ];
    return;
  }
  if (rival) {
    const message = `${step.id} and ${rival.id} both serve "${command.name}". Both would act, and the plan would go on at the first answer.`;
    yield [
      'served-twice',
      command.name,
      message,
      'Keep one; give each a command of its own; or, to replace one, give it "until" and the other "since".',
    ];
  }
  const verdicts = step.outputs.filter(({ role }) => role !== 'undo').map(({ event }) => event);
  const [its, plans] = [
    [...awaitedAt(step.triggers, version), ...verdicts],
    [command.asks, command.succeeds, command.refuses ?? []].flat(),
  ].map((events) => events.join(', '));
  if (its !== plans) {
    const message = `${step.id} takes the events of "${command.name}" to be ${its}, and ${origin.id} takes them to be ${plans}.`;
    yield ['command-mismatch', step.id, message, 'Have both import the command from one place.'];
  }
  if (!phase && !step.phase) yield* undoMistakes(step, ask);
  if (step.phase !== phase) {
    yield [
      'wrong-phase',
      step.id,
      `${named} ${WHERE[phase ?? 'before']} in the plan, but ${step.id}, which serves it, is declared as a step that ${WHERE[step.phase ?? 'before']}.`,
      `${phase ? `Give the step phase: '${phase}'` : 'Remove its "phase"'}. A command that is asked on both sides of a pivot must be two commands.`,
    ];
  } else if (!phase && !step.undoable) {
    yield [
      'no-undo',
      step.id,
      `${step.id} has no undo, and the saga can still unwind after ${named}. It would be cancelled with that work left standing.`,
      `Give it an "undo", or undo: 'nothing' if it leaves nothing behind. If it cannot be taken back, make it the pivot or ask it after the pivot.`,
    ];
  }
  const skips = step.retired
    ? 'retired'
    : step.from
      ? 'from'
      : !takesPartAt(step, version) && ((step.since ?? 0) > version ? 'since' : 'until');
  if (skips) {
    const message = `${step.id} has "${skips}", so it could skip ${named}, and the plan would wait for an answer that never comes.`;
    yield [
      'may-skip',
      step.id,
      message,
      `Remove "${skips}". To replace the step, raise the flow's version to N, and give the old one until: N and the new one since: N.`,
    ];
  }
}

/** Only a declarations file can get these wrong. */
function* undoMistakes(step: Member, { command, recall }: PlannedAsk): Generator<Mistake> {
  const [on, emits] = [step.unwinders, eventOf(step, 'undo')];
  if (!recall || (on.join() === recall.asks && emits === recall.answers)) return;
  yield [
    'command-mismatch',
    step.id,
    `${step.id} is undone on ${on.join(', ') || 'no event'} and answers with ${emits}. Only the plan may undo "${command.name}", on the command's own two topics.`,
    `Declare "undo": ${JSON.stringify({ on: [recall.asks], emits: recall.answers })}.`,
  ];
}

function* unplanned(step: Member, { orchestration }: Member, plans: readonly Plan[]): Generator<Mistake> {
  const { id, flow, serves, retired } = step;
  const versions = plans.map(({ version }) => version).filter((version) => takesPartAt(step, version));
  // While sagas from before the plan may be in flight, a retired step would skip those that have yet to reach it.
  if (serves || versions.length === 0 || (retired && !orchestration?.choreographed.length)) return;
  yield [
    'unplanned-step',
    id,
    `${id} is triggered by events, but "${flow.name}" has a plan. The plan would neither wait for it nor undo it in order.`,
    `If it is left from before the plan, give it until: ${Math.min(...versions)}${retired ? ', in place of "retired"' : ''}. Otherwise have it serve a command of the plan, or make it a reaction.`,
  ];
}

function neverAsked({ name, steps }: Flow, plans: readonly Plan[]): Finding[] {
  const asked = new Set(plans.flatMap(({ asks }) => [...asks.values()].map(({ command }) => command.name)));
  return steps
    .filter(({ serves, retired }) => serves && !retired && !asked.has(serves))
    .map(({ id, serves }) => ({
      severity: 'warning',
      rule: 'never-runs',
      flow: name,
      subject: id,
      message: `${id} serves "${serves}", which no plan of "${name}" asks.`,
      remedy: 'Ask it in the plan, or remove the step.',
    }));
}
