import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import type { DatabaseAdapter, PostgresOptions } from '../database/adapter.ts';
import type { Duration } from '../declare/duration.ts';
import type { MaybePromise, Transaction } from '../declare/handler.ts';
import type { Cluster } from '../transport/options.ts';

/** Work that needs a person. Its record stays in Postgres until it is redriven. */
export interface DeadLetter {
  readonly id: string;
  readonly participant: string;
  readonly handler: string;
  /** Null when the record had no usable key. */
  readonly sagaId: string | null;
  readonly event: { readonly id: string; readonly type: string } | undefined;
  readonly cause: { readonly kind: string; readonly message: string };
}

export interface RuntimeOptions extends Cluster {
  /** Default: the participant's name. */
  readonly consumerGroup?: string;
  /**
   * Let events that are waiting share a transaction. Much faster under load and no slower when
   * idle, but a handler holds its row locks until its whole group commits. Default false.
   */
  readonly groupCommit?: boolean;
  /** The retry schedule of handlers that set none. */
  readonly retry?: readonly Duration[];
  /** How long a handler may hold its transaction, and so how long a frozen instance keeps its locks. Default 30 s. */
  readonly handlerTimeout?: Duration;
  /**
   * Forget finished sagas this long after they began. A trigger older than that can no longer be
   * told from a new one, and becomes a dead letter. Default: keep a small row for ever.
   */
  readonly pruneAfter?: Duration;
  /** Called after a dead letter is stored. A crash can skip the call; the journal has them all. */
  readonly onDeadLetter?: (deadLetter: DeadLetter) => MaybePromise<void>;
  /** Default: JSON lines on standard output, from level `info`. */
  readonly logger?: Logger;
  /** Where to register Prometheus metrics. Default: none are kept. */
  readonly metrics?: Registry;
  /** Gives up waiting for the database. It has no effect once `start` has returned. */
  readonly signal?: AbortSignal;
}

export type StartOptions<Deps = undefined, Tx = Transaction> = RuntimeOptions & {
  /** A Postgres URL or its options; or an adapter, for a participant declared with another `Tx`. */
  readonly database: DatabaseAdapter<Tx> | (Transaction extends Tx ? string | PostgresOptions : never);
} & (undefined extends Deps ? { readonly deps?: Deps } : { readonly deps: Deps });
