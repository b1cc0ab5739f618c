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
  /** Missing for work that emits nothing, such as a confirm or a reaction. */
  readonly owes?: string;
  /** The pattern of the failure's message. Missing when `silent`. */
  readonly cause?: string;
  readonly since: number;
  readonly dueAt: number;
}

/** One for each handler that the saga waits on or that is failing. */
export function holdupsOf({ waitingOn, problems }: Pick<SagaView, 'waitingOn' | 'problems'>): Holdup[] {
  const failing = problems.map((problem): Holdup => {
    const { state, participant, handler, pattern, since } = problem;
    const owes = waitingOn.find((wait) => sameHandler(wait, problem))?.event;
    return { state, participant, handler, owes, cause: pattern, since, dueAt: since };
  });
  const silent = waitingOn
    .filter((wait) => !problems.some((problem) => sameHandler(wait, problem)))
    .map(({ participant, handler, event, since, dueAt }): Holdup => {
      return { state: 'silent', participant, handler, owes: event, since, dueAt };
    });
  return [...failing, ...silent];
}

/** Dead letters and stuck work need a person at once; the rest only when it has gone on too long. */
export function isStuck(
  { state, dueAt }: Holdup,
  now: number,
  patienceMs: number = DEFAULT_PATIENCE_MS,
): boolean {
  return state === 'dead-letter' || state === 'stuck' || now - dueAt >= patienceMs;
}

function sameHandler(a: Pick<Holdup, 'participant' | 'handler'>, b: typeof a): boolean {
  return a.participant === b.participant && a.handler === b.handler;
}
