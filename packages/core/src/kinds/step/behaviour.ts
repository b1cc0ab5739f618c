import {
  type Behaviour,
  type Fact,
  type Happening,
  including,
  type Local,
  type Outcome,
  type Transition,
} from '../behaviour.ts';
import { decideStep, IDLE, type StepDecision, type StepState } from './decide.ts';
import type { StepDeclaration } from './declaration.ts';

interface StepLocal extends Local {
  readonly stored: StepState;
  /** The runtime has promised itself a `resume`. */
  readonly resumes: boolean;
  /** Its call was given up for lost, and could still turn out to have landed. */
  readonly lostCall: boolean;
}

const FACTS: Partial<Record<StepDecision['action'], Fact>> = {
  succeed: 'ran',
  refuse: 'refused',
  block: 'blocked',
  abandon: 'blocked',
  undo: 'undone',
  confirm: 'confirmed',
};

/** Offers `decideStep` everything that the runtime could, and notes what it decides. */
export function stepBehaviour(
  step: StepDeclaration,
  consumes: readonly string[],
  flowVersion: number,
): Behaviour<StepLocal> {
  const verdicts = step.refuses ? (['succeeded', 'refused'] as const) : (['succeeded'] as const);
  // A declaration does not say whether `run` ever returns `wait()`, so any step may.
  const outcomes: Outcome[] = [...verdicts, 'waiting', ...(step.effect ? (['calling'] as const) : [])];

  function* decisions({ stored, resumes, lostCall }: StepLocal): Generator<[Happening, StepDecision]> {
    for (const event of consumes) {
      const decision = decideStep(step, stored, { kind: 'event', event, flowVersion });
      if (decision.action !== 'run') yield [{ kind: 'deliver', event }, decision];
      for (const outcome of decision.action === 'run' ? outcomes : []) {
        yield [
          { kind: 'deliver', event, outcome },
          decideStep(step, decision.state, { kind: 'outcome', outcome }),
        ];
      }
    }
    const pending = stored.status === 'waiting' || stored.status === 'calling';
    for (const outcome of verdicts.filter((verdict) => pending || (lostCall && verdict === 'succeeded'))) {
      yield [{ kind: 'verdict', outcome }, decideStep(step, stored, { kind: 'outcome', outcome })];
    }
    const due = {
      'not-called': stored.status === 'calling',
      reversed: stored.status === 'reversing',
      resume: resumes,
    };
    for (const kind of ['not-called', 'reversed', 'resume'] as const) {
      if (due[kind]) yield [{ kind }, decideStep(step, stored, { kind })];
    }
  }

  function transition(from: StepLocal, happening: Happening, decision: StepDecision): Transition<StepLocal> {
    const { action, emits } = decision;
    return {
      move: { ...happening, action, emits },
      optional: happening.kind === 'not-called' || (happening.kind === 'verdict' && from.lostCall),
      defect: defectIn(from, happening, decision),
      to: {
        facts: including(from.facts, FACTS[action]),
        emitted: including(from.emitted, emits),
        stored: decision.state,
        resumes: decision.resume === true,
        lostCall: happening.kind === 'not-called' && action === 'abandon',
      },
    };
  }

  return {
    initial: { facts: [], emitted: [], stored: IDLE, resumes: false, lostCall: false },
    transitions: (from) =>
      [...decisions(from)]
        .filter(([, { action }]) => action !== 'skip' && action !== 'dead-letter')
        .map(([happening, decision]) => transition(from, happening, decision)),
  };
}

function defectIn({ facts }: StepLocal, happening: Happening, { action }: StepDecision): string | undefined {
  const runs = happening.kind === 'deliver' && happening.outcome !== undefined;
  if (runs && facts.includes('blocked')) return 'runs after its undo has blocked it';
  if (runs ? facts.length > 0 : action === 'succeed' && facts.includes('ran')) return 'runs twice';
  if (action !== 'undo' && action !== 'reverse') return undefined;
  if (facts.includes('undone')) return 'is undone twice';
  return facts.includes('ran') ? undefined : 'is undone though it never took effect';
}
