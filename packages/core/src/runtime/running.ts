import type { EventType } from '../declare/event.ts';
import type { MaybePromise, Transaction } from '../declare/handler.ts';
import type { Ending, Origin } from '../declare/origin.ts';
import type { Verdict, Verdicts } from '../declare/outcome.ts';
import type { Step } from '../declare/step.ts';

export interface Health {
  readonly ready: boolean;
  /** What is keeping work from flowing, in words for an operator. */
  readonly problems: readonly string[];
}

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
   */
  grouped<Item, Result>(
    work: (tx: Tx, items: readonly Item[]) => Promise<readonly Result[]>,
  ): (item: Item) => Promise<Result>;
  /** Begins a saga. For an id that was begun before it emits nothing, and returns false. */
  begin<Start>(tx: Tx, origin: Origin<Start>, sagaId: string, data: NoInfer<Start>): Promise<boolean>;
  /** The set-based form of `begin`. */
  beginMany<Start>(
    tx: Tx,
    origin: Origin<Start>,
    sagas: readonly { readonly sagaId: string; readonly data: NoInfer<Start> }[],
  ): Promise<boolean[]>;
  /** Cancels a saga unless it has ended, and returns the ending that won. Throws `UNKNOWN_SAGA`. */
  cancel(tx: Tx, origin: Origin, sagaId: string, reason: string): Promise<Ending>;
  /** Gives the verdict of a step that returned `wait()`. Throws `NOT_WAITING_YET` if it has not run. */
  resolve<Data, Done, Refusal, Kept>(
    tx: Tx,
    step: Step<Data, Done, Refusal, Kept>,
    sagaId: string,
    decide: (
      context: Verdicts<Done, Refusal> & { readonly data: Data },
    ) => MaybePromise<Verdict<NoInfer<Done>, NoInfer<Refusal>, NoInfer<Kept>>>,
  ): Promise<'applied' | 'too-late'>;
  /** Emits an event from the participant's `publishes`. Events with one key keep their order. */
  publish<Data>(tx: Tx, event: EventType<Data>, key: string, data: NoInfer<Data>): Promise<void>;
}

export interface RunningParticipant<Tx = Transaction> extends Sagas<Tx> {
  /** Waits for a saga to end, on any instance. Undefined if `signal` aborts or the participant stops first. */
  waitForEnding(origin: Origin, sagaId: string, signal?: AbortSignal): Promise<Ending | undefined>;
  health(): Health;
  /** Finishes the work in hand, publishes what it can, commits offsets and disconnects. */
  stop(): Promise<void>;
}
