import type { MaybePromise } from './handler.ts';
import type { CancelAnswer, Origin } from './origin.ts';
import type { Verdict, Verdicts } from './outcome.ts';
import type { SagaStatus } from './status.ts';
import type { Step } from './step.ts';

/** One ask of a saga, for a step that a plan asks more than once. */
export interface AskKey {
  readonly sagaId: string;
  readonly ask?: string;
}

/** What a handler can do to its participant's sagas. Each call takes effect when the handler's `tx` commits. */
export interface SagaCalls {
  /** Begins a saga. For an id that was begun before it emits nothing, and returns false. */
  readonly begin: <Start>(
    origin: Origin<Start, string>,
    sagaId: string,
    data: NoInfer<Start>,
  ) => Promise<boolean>;
  /** Cancels a saga unless it has ended, and returns the ending that won. Throws `UNKNOWN_SAGA`. */
  readonly cancel: <Pending = never>(
    origin: Origin<unknown, Pending>,
    sagaId: string,
    reason: string,
  ) => Promise<CancelAnswer<NoInfer<Pending>>>;
  /** Says where a saga stands, or how it ended. It takes no lock, and does not wait. */
  readonly statusOf: <Completed, Cancelled>(
    origin: Origin<unknown, string, Completed, Cancelled>,
    sagaId: string,
  ) => Promise<SagaStatus<Completed, Cancelled>>;
  /** Gives the verdict of a step that returned `wait()`. Throws `NOT_WAITING_YET` if it has not run. */
  readonly resolve: <Data, Done, Refusal, Kept>(
    step: Step<Data, Done, Refusal, Kept>,
    sagaId: string | AskKey,
    decide: (
      context: Verdicts<Done, Refusal> & { readonly data: Data },
    ) => MaybePromise<Verdict<NoInfer<Done>, NoInfer<Refusal>, NoInfer<Kept>>>,
  ) => Promise<'applied' | 'too-late'>;
  /**
   * Like `resolve`, for a step with `early`: if it has not run, the verdict is kept until it waits.
   * Only the first answer counts. A step that serves a command needs its ask named.
   */
  readonly answer: <Data, Done, Refusal, Kept>(
    step: Step<Data, Done, Refusal, Kept>,
    sagaId: string | AskKey,
    decide: (context: Verdicts<Done, Refusal>) => Verdict<NoInfer<Done>, NoInfer<Refusal>, NoInfer<Kept>>,
  ) => Promise<'applied' | 'kept' | 'too-late'>;
}
