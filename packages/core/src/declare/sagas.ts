import type { AskKey } from './calls.ts';
import type { EventType } from './event.ts';
import type { MaybePromise, Transaction } from './handler.ts';
import type { CancelAnswer, Origin } from './origin.ts';
import type { Verdict, Verdicts } from './outcome.ts';
import type { SagaStatus } from './status.ts';
import type { Step } from './step.ts';

/** What application code can do with sagas. Each method that takes a `tx` takes effect when it commits. */
export interface Sagas<Tx = Transaction> {
  /**
   * Runs `work` in a transaction, and publishes what it emitted as soon as that commits. After a
   * deadlock `work` runs again. Throws `Unavailable` when Postgres is down, or when its turn for a
   * connection comes after more than 10 s.
   */
  transaction<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result>;
  /**
   * Group commit for your own transactions: calls that overlap share one run of `work`, which
   * returns a result for each item. If a shared run fails, its items run again one by one.
   * `traceparents` has the trace of each item's caller, for `beginMany`.
   */
  grouped<Item, Result>(
    work: (
      tx: Tx,
      items: readonly Item[],
      traceparents: readonly (string | undefined)[],
    ) => Promise<readonly Result[]>,
  ): (item: Item) => Promise<Result>;
  /** Begins a saga. For an id that was begun before it emits nothing, and returns false. */
  begin<Start>(tx: Tx, origin: Origin<Start, string>, sagaId: string, data: NoInfer<Start>): Promise<boolean>;
  /** The set-based form of `begin`. A saga continues the trace that its `traceparent` names, or else the active one. */
  beginMany<Start>(
    tx: Tx,
    origin: Origin<Start, string>,
    sagas: readonly {
      readonly sagaId: string;
      readonly data: NoInfer<Start>;
      readonly traceparent?: string;
    }[],
  ): Promise<boolean[]>;
  /**
   * Cancels a saga unless it has ended, and returns the ending that won. A flow with a plan or a pivot
   * may instead say how things stand. Throws `UNKNOWN_SAGA`.
   */
  cancel<Pending = never>(
    tx: Tx,
    origin: Origin<unknown, Pending>,
    sagaId: string,
    reason: string,
  ): Promise<CancelAnswer<NoInfer<Pending>>>;
  /** Says where a saga stands, or how it ended. It takes no lock, and does not wait. */
  statusOf<Completed, Cancelled>(
    tx: Tx,
    origin: Origin<unknown, string, Completed, Cancelled>,
    sagaId: string,
  ): Promise<SagaStatus<Completed, Cancelled>>;
  /** Gives the verdict of a step that returned `wait()`. Throws `NOT_WAITING_YET` if it has not run. */
  resolve<Data, Done, Refusal, Kept>(
    tx: Tx,
    step: Step<Data, Done, Refusal, Kept>,
    sagaId: string | AskKey,
    decide: (
      context: Verdicts<Done, Refusal> & { readonly data: Data },
    ) => MaybePromise<Verdict<NoInfer<Done>, NoInfer<Refusal>, NoInfer<Kept>>>,
  ): Promise<'applied' | 'too-late'>;
  /**
   * Like `resolve`, for a step with `early`: if it has not run, the verdict is kept until it waits.
   * Only the first answer counts. A step that serves a command needs its ask named.
   */
  answer<Data, Done, Refusal, Kept>(
    tx: Tx,
    step: Step<Data, Done, Refusal, Kept>,
    sagaId: string | AskKey,
    decide: (context: Verdicts<Done, Refusal>) => Verdict<NoInfer<Done>, NoInfer<Refusal>, NoInfer<Kept>>,
  ): Promise<'applied' | 'kept' | 'too-late'>;
  /** Emits an event from the participant's `publishes`. Events with one key keep their order. */
  publish<Data>(tx: Tx, event: EventType<Data>, key: string, data: NoInfer<Data>): Promise<void>;
}
