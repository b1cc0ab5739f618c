import type { Budget } from '../explore/budget.ts';
import type { Behaviour } from '../finding.ts';
import type { Member } from '../system.ts';
import type { PlannedAsk } from './types.ts';

type State = Behaviour['initial'];

/**
 * A plan knows a step only by its answers. This runs the step alone, under every order and repetition
 * of the plan's requests, and returns the first promise about those answers that it breaks. Only the
 * step's own state bears on them, so they then hold beside any other steps.
 */
export function brokenPromiseOf(
  step: Member,
  ask: PlannedAsk,
  flowVersion: number,
  budget: Budget,
): string | undefined {
  const behaviour = step.behaviour({ flowVersion, beforeRetirement: false });
  const { asks } = ask.command;
  for (const requests of ask.recall ? [[asks], [asks, ask.recall.asks]] : [[asks]]) {
    const isRecalled = requests.length > 1;
    const seen = new Map([[JSON.stringify(behaviour.initial), behaviour.initial]]);
    for (const state of seen.values()) {
      budget.spend();
      const possible = behaviour.transitions(state).filter(({ move, optional }) => {
        // A call that lands after it was given up for lost is the stated limit of G3, G8 and G9.
        if (move.kind === 'verdict' && optional) return false;
        return move.kind !== 'deliver' || requests.includes(move.event);
      });
      const onward = possible.filter(({ to }) => JSON.stringify(to) !== JSON.stringify(state));
      const broken =
        possible.find(({ defect }) => defect)?.defect ??
        untruthIn(state, ask, isRecalled) ??
        (onward.every(({ optional }) => optional) ? silenceIn(state, ask, isRecalled) : undefined);
      if (broken) return broken;
      for (const { to } of onward) if (!seen.has(JSON.stringify(to))) seen.set(JSON.stringify(to), to);
    }
  }
  return undefined;
}

function untruthIn(
  { facts, emitted }: State,
  { command, recall, phase }: PlannedAsk,
  isRecalled: boolean,
): string | undefined {
  const has = (event: string | undefined): boolean => event !== undefined && emitted.includes(event);
  const stands = facts.includes('ran') && !facts.includes('undone');
  if (has(command.succeeds) && !facts.includes('ran')) return 'says that it succeeded, though it never ran';
  if (has(command.refuses) && facts.includes('ran')) return 'both refuses and takes effect';
  if (has(recall?.answers) && (stands || !isRecalled))
    return 'says that it was taken back, though it was not';
  return facts.includes('undone') && (phase || !isRecalled)
    ? 'is undone, though no plan asked for that'
    : undefined;
}

function silenceIn(
  { emitted }: State,
  { command, recall, phase }: PlannedAsk,
  isRecalled: boolean,
): string | undefined {
  const verdicts = [command.succeeds, command.refuses];
  const owed = !isRecalled ? verdicts : phase ? [...verdicts, recall?.answers] : [recall?.answers];
  return emitted.some((event) => owed.includes(event)) ? undefined : 'comes to rest without an answer';
}
