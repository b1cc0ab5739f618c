import type { Logger } from 'pino';
import type { SagaCalls } from './calls.ts';
import type { Duration } from './duration.ts';

/** What a statement returns. `int8` and `numeric` columns arrive as strings. */
export interface QueryResult<Row> {
  readonly rows: Row[];
  readonly rowCount: number | null;
}

/** The default `tx`. It stops working when the function that was given it returns. */
export interface Transaction {
  query<Row extends object = Record<string, unknown>>(
    sql: string,
    parameters?: unknown[],
  ): Promise<QueryResult<Row>>;
}

export type MaybePromise<T> = T | Promise<T>;

/** What every handler is given. */
export interface Context<Deps> {
  /** The key of the event. */
  readonly sagaId: string;
  /** For a step that serves a plan's command: which of the saga's asks this is. */
  readonly ask?: string;
  /** Whatever was passed to `start`. */
  readonly deps: Deps;
  /** Its lines carry the saga id, the step and the event id. */
  readonly log: Logger;
}

export interface TransactionContext<Deps, Tx> extends Context<Deps>, SagaCalls {
  /** Commits together with the dedupe and outbox rows. After a rollback the handler may run again. */
  readonly tx: Tx;
}

/** What the set-based form of a handler is given: many sagas, each once, in arrival order. */
export interface ManyContext<Deps, Tx, Saga> extends SagaCalls {
  readonly tx: Tx;
  readonly deps: Deps;
  readonly sagas: readonly (Saga & { readonly sagaId: string; readonly ask?: string })[];
}

export interface HandlerOptions {
  /**
   * The waits between attempts, each varied by up to a fifth. When they run out the event becomes a
   * dead letter, except that undos, confirms and endings repeat the last wait for ever.
   * Default: the schedule given to `start`, or 1 s, 5 s, 15 s and then a minute ten times.
   */
  readonly retry?: readonly Duration[];
  /** The most transactions, and the most outside calls, that one instance runs at once. Default 8. */
  readonly concurrency?: number;
}

export interface Rollout {
  /** For a handler added to a running system: ignore sagas begun before its first start. */
  readonly from?: 'now';
  /** Takes on no new work, but finishes what it has begun. */
  readonly retired?: boolean;
  /** For a handler that was renamed: its first name, which its rows and idempotency keys keep for good. */
  readonly storedAs?: string;
}

/** A declaration's `name` is the stored one, so that tools which know of no renames still match it with its notes. */
export function namesOf(name: string, { storedAs = name }: Rollout): { name: string; knownAs?: string } {
  return storedAs === name ? { name } : { name: storedAs, knownAs: name };
}
