import type { ManyContext, MaybePromise, TransactionContext } from '../../declare/handler.ts';
import { QuadrilleError, Unavailable } from '../../errors.ts';
import type { Failure, Job } from '../job.ts';
import type { Unit } from '../unit/unit.ts';

/** Users' code that an action needs run, in its plain form and perhaps its set-based one. */
export interface Invocation<Tx> {
  /** What this saga adds to the handler's context. */
  readonly input: object;
  readonly one: (context: TransactionContext<unknown, Tx>) => MaybePromise<unknown>;
  /**
   * Invocations with the same `batch` can run as one call of `many`, or in a convoy. All of them then
   * run before the first `finish`, which must therefore run no code of users'.
   */
  readonly batch?: string;
  readonly many?: (context: ManyContext<unknown, Tx, never>) => Promise<unknown>;
  /** `many` returns a result for each saga. */
  readonly yields?: boolean;
  /** Tells a result whose writes must be rolled back. */
  readonly refused?: (result: unknown) => boolean;
}

export interface Act<Tx> {
  readonly kind: 'act';
  readonly invoke?: Invocation<Tx>;
  /** Stores the result, and returns the action's name. */
  readonly finish: (result: unknown) => MaybePromise<string>;
}

export interface Fail {
  readonly kind: 'fail';
  readonly failure: Failure;
  /** Stores what holds even though the job has failed. */
  readonly finish?: () => void;
}

/** What to do about one job. */
export type Action<Tx> = Act<Tx> | Fail | { readonly kind: 'skip'; readonly finish?: () => void };

export const SKIP = { kind: 'skip' } as const;

export function permanently(kind: string, message: string): Fail {
  return { kind: 'fail', failure: { cause: { kind, message }, weight: 'permanent' } };
}

/** For a saga that another release of this participant must take on. */
export function leave(message: string): Fail {
  return { kind: 'fail', failure: { cause: { kind: 'unavailable', message }, weight: 'deferral' } };
}

/** For an event of a saga that may have been pruned. Only a record that was read before is sure to be a repeat. */
export function tooOld<Tx>({ readBefore }: Job, message?: string): Action<Tx> {
  if (readBefore) return SKIP;
  return permanently(
    'too-old',
    message ??
      'Its saga began before the pruning horizon, so it may have been handled already. Check, then discard it or send it again as a new saga.',
  );
}

/** Carries out an action that shares its transaction with no other. Returns its name. */
export async function carryOut<Tx>(unit: Unit<Tx>, job: Job, action: Action<Tx>): Promise<string> {
  if (action.kind === 'fail') throw new Unavailable(action.failure.cause.message);
  if (action.kind === 'skip') return 'skip';
  return action.finish(action.invoke && (await unit.run(job, action.invoke.one)));
}

export function oneForEach<Result>(
  results: readonly Result[],
  inputs: readonly unknown[],
  source: string,
): readonly Result[] {
  if (results?.length === inputs.length) return results;
  throw new QuadrilleError(
    'INVALID_DECLARATION',
    `${source} must return one result for each input, in their order.`,
  );
}
