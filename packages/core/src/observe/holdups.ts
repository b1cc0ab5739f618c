import type { Debt } from '../kinds/progress.ts';
import type { Problem } from './problems.ts';
import type { SagaView } from './saga.ts';

/** How long past its due time work may be before its saga counts as stuck. */
export const DEFAULT_PATIENCE_MS = 15_000;

/** Who owes what, and why it has not come. Sagas with equal holdups, times aside, are one incident. */
export interface Holdup {
  /** `silent` is a participant that has reported nothing: it is down, behind, or only just asked. */
  readonly state: Problem['state'] | 'silent';
  readonly participant: string;
  readonly handler: string;
  /** Missing for work that may emit nothing, such as a confirm, a reaction, or finding out about a call. */
  readonly owes?: string;
  readonly work?: Debt['work'];
  /** In a plan's saga, the asks that it concerns, such as `held/3`. They are branches of one `each`, or just one. */
  readonly asks?: readonly string[];
  /** The pattern of the failure's message. Missing when `silent`. */
  readonly cause?: string;
  /** The first such failure. */
  readonly problem?: Problem;
  readonly since: number;
  readonly dueAt: number;
}

/** One for each handler that the saga waits on or that is failing. Asks that are held up alike share one. */
export function holdupsOf({ waitingOn, problems }: Pick<SagaView, 'waitingOn' | 'problems'>): Holdup[] {
  const waits = new Map(waitingOn.toReversed().map((wait) => [keyOf(wait, wait.ask), wait]));
  const failing = problems.map((problem): Holdup => {
    const { state, participant, handler, ask, pattern, since } = problem;
    // An origin's debts are of the whole saga, whichever answer it failed on.
    const wait = waits.get(keyOf(problem, ask)) ?? waits.get(keyOf(problem));
    // Work that fails again after a redrive has used up all patience.
    const dueAt = problem.redriven ? 0 : since;
    const asks = ask ? [ask] : undefined;
    return { state, participant, handler, ...owed(wait), asks, cause: pattern, problem, since, dueAt };
  });
  const explained = new Set(problems.flatMap((problem) => [keyOf(problem), keyOf(problem, problem.ask)]));
  const silent = waitingOn
    .filter((wait) => !explained.has(keyOf(wait, wait.ask)))
    .map((wait): Holdup => {
      const { participant, handler, ask, since, dueAt } = wait;
      const asks = ask ? [ask] : undefined;
      return { state: 'silent', participant, handler, ...owed(wait), asks, since, dueAt };
    });
  return merged([...failing, ...silent]);
}

/** Work whose debt names an event that it may never emit. */
const EMITS_NOTHING: readonly Holdup['work'][] = ['answer', 'find-out', 'confirm'];

function owed({ event, work }: Partial<Debt> = {}): Pick<Holdup, 'owes' | 'work'> {
  return { owes: EMITS_NOTHING.includes(work) ? undefined : event, work };
}

function merged(holdups: readonly Holdup[]): Holdup[] {
  const groups = new Map<unknown, [Holdup, ...Holdup[]]>();
  for (const holdup of holdups) {
    const { state, participant, handler, owes, work, cause, asks } = holdup;
    const name = asks?.[0]?.split('/')[0];
    // Two events can each ask for the one undo, but each dead letter has a repair of its own.
    const isAlone = !name && state === 'dead-letter';
    const key = isAlone ? holdup : JSON.stringify([state, participant, handler, owes, work, cause, name]);
    if (!groups.get(key)?.push(holdup)) groups.set(key, [holdup]);
  }
  return [...groups.values()].map((group) => ({
    ...group[0],
    asks: group[0].asks && group.flatMap(({ asks = [] }) => asks),
    since: Math.min(...group.map(({ since }) => since)),
    dueAt: Math.min(...group.map(({ dueAt }) => dueAt)),
  }));
}

/** Dead letters and stuck work need a person at once; the rest only when it has gone on too long. */
export function isStuck(
  { state, dueAt }: Holdup,
  now: number,
  patienceMs: number = DEFAULT_PATIENCE_MS,
): boolean {
  return state === 'dead-letter' || state === 'stuck' || now - dueAt >= patienceMs;
}

function keyOf({ participant, handler }: Pick<Holdup, 'participant' | 'handler'>, ask = ''): string {
  return `${participant}\n${handler}\n${ask}`;
}
