import type { Member } from '../../src/check/system.ts';
import { askNamed, type Plan } from '../../src/check/plans/types.ts';

type Step = ReturnType<Member['behaviour']>['initial'];
interface Saga {
  local: Plan['initial'];
  begun?: true;
  ended?: 'complete' | 'cancel';
  /** By ask: the requests on the topics, and the state of the step that serves it. */
  asks: Record<string, { requests: string[]; step?: Step }>;
}

/**
 * Runs a plan together with its real steps, in every order and with no reduction, and judges by what the
 * steps did and not by what they said. True if every guarantee holds.
 */
export function holdsByBruteForce(plan: Plan, steps: readonly Member[]): boolean {
  const serverOf = (id: string) => steps.find(({ serves }) => serves === askNamed(plan, id).command.name);
  const behaviours = new Map(
    steps.map((step) => [step, step.behaviour({ flowVersion: plan.version, beforeRetirement: false })]),
  );
  const behaviourOf = (id: string) => behaviours.get(serverOf(id)!);
  const did = ({ asks }: Saga, id: string, fact: string) =>
    asks[id]?.step?.facts.some((each) => each === fact) === true;
  const stands = (saga: Saga, id: string) =>
    did(saga, id, 'ran') && !(did(saga, id, 'undone') && serverOf(id)?.undoable);
  const isOver = (saga: Saga, id: string) =>
    ['undone', 'blocked', 'refused'].some((fact) => did(saga, id, fact));

  function isSafe(saga: Saga): boolean {
    const ids = Object.keys(saga.asks);
    const undone = ids.filter((id) => did(saga, id, 'undone'));
    const isPastPivot = ids.some((id) => askNamed(plan, id).phase === 'pivot' && did(saga, id, 'ran'));
    if (isPastPivot && (undone.length > 0 || saga.ended === 'cancel')) return false;
    if (saga.ended === 'cancel' && ids.some((id) => stands(saga, id))) return false;
    if (saga.ended === 'complete' && (undone.length > 0 || !ids.every((id) => did(saga, id, 'ran'))))
      return false;
    return undone.every((id) =>
      ids.every((other) => {
        const [a, b] = [askNamed(plan, id), askNamed(plan, other)];
        const sameLine = a.each !== b.each || id.split('/')[1] === other.split('/')[1];
        return !a.later.includes(b.name) || !sameLine || isOver(saga, other);
      }),
    );
  }

  /** Each with whether it is bound to happen. */
  function* movesOf(saga: Saga): Generator<[Saga, boolean]> {
    const cues: Parameters<Plan['turns']>[1][] = saga.ended ? [] : saga.begun ? ['cancel'] : ['go', 'cancel'];
    for (const [id, { requests, step }] of Object.entries(saga.asks)) {
      const { command, recall } = askNamed(plan, id);
      for (const [event, answer] of [
        [command.succeeds, 'succeeded'],
        [command.refuses, 'refused'],
        [recall?.answers, 'recalled'],
      ] as const)
        if (!saga.ended && step?.emitted.some((each) => each === event)) cues.push({ ask: id, answer });
      for (const { move, to, optional } of (step && behaviourOf(id)?.transitions(step)) ?? []) {
        if (move.kind === 'deliver' ? !requests.includes(move.event) : move.kind === 'verdict' && optional)
          continue;
        yield [{ ...saga, asks: { ...saga.asks, [id]: { requests, step: to } } }, !optional];
      }
    }
    for (const cue of cues) {
      for (const { to, sends, ends } of plan.turns(saga.local, cue)) {
        const asks = { ...saga.asks };
        for (const { ask, request } of sends) {
          const { command, recall } = askNamed(plan, ask);
          const { requests = [], step = behaviourOf(ask)?.initial } = asks[ask] ?? {};
          asks[ask] = {
            step,
            requests: [...new Set([...requests, request === 'ask' ? command.asks : recall!.asks])],
          };
        }
        yield [{ local: to, begun: true, ended: ends, asks }, cue !== 'cancel'];
      }
    }
  }

  const first: Saga = { local: plan.initial, asks: {} };
  const seen = new Map([[JSON.stringify(first), first]]);
  const keyOf = ({ local, begun, ended, asks }: Saga) => JSON.stringify({ local, begun, ended, asks });
  for (const [key, saga] of seen) {
    if (!isSafe(saga)) return false;
    let isAtRest = true;
    for (const [next, isBound] of movesOf(saga)) {
      const nextKey = keyOf(next);
      isAtRest &&= !isBound || nextKey === key;
      if (!seen.has(nextKey)) seen.set(nextKey, next);
    }
    if (isAtRest && !saga.ended) return false;
  }
  return true;
}
