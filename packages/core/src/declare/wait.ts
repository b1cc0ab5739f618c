import { QuadrilleError } from '../errors.ts';
import type { StepDeclaration } from './declaration.ts';
import { type Duration, milliseconds } from './duration.ts';
import type { EventType } from './event.ts';
import type { MaybePromise, TransactionContext } from './handler.ts';
import type { Verdict } from './outcome.ts';

/** Work that is done while a step waits, and does not end the wait. */
export interface Reminders<Deps, Tx, Data> {
  /** Each counted from `wait()`, shortest first. Of several that are overdue at once, only the last is given. */
  readonly after: Duration | readonly Duration[];
  /** A throw is retried for as long as the step waits. */
  run(
    this: void,
    context: TransactionContext<Deps, Tx> & {
      readonly data: Data;
      /** Its place in `after`, from 1. */
      readonly nth: number;
      /** Emits an event from the participant's `publishes`, keyed by the saga's id. A reaction can then send the e-mail. */
      readonly publish: <Sent>(event: EventType<Sent>, data: NoInfer<Sent>) => void;
    },
  ): MaybePromise<unknown>;
}

/** What becomes of a verdict that is given to `answer` before its step waits. */
export interface EarlyAnswers<Deps, Tx, Done, Refusal, Kept> {
  /** How long it is kept for a step that has not run. Make it no shorter than the saga's deadline. */
  readonly keepFor: Duration;
  /** Runs once for a kept verdict that will never be applied. A throw is retried for ever. */
  unused(
    this: void,
    context: TransactionContext<Deps, Tx> & {
      readonly verdict: Verdict<Done, Refusal, Kept>;
      /** `too-late` is a step that was undone first, did not wait, got another verdict, or takes no part in the saga. `expired` is one that never ran. */
      readonly cause: 'too-late' | 'expired';
    },
  ): MaybePromise<unknown>;
}

interface WaitOptions {
  readonly timeout?: { readonly after: Duration };
  readonly remind?: Reminders<unknown, unknown, unknown>;
  readonly early?: EarlyAnswers<unknown, unknown, unknown, unknown, unknown>;
}

export function describeWait(
  name: string,
  { timeout, remind, early }: WaitOptions,
): Pick<StepDeclaration, 'timeoutMs' | 'remindAfterMs' | 'keepAnswersMs'> {
  const timeoutMs = timeout && milliseconds(timeout.after, `The timeout of step "${name}"`);
  const keepAnswersMs = early && milliseconds(early.keepFor, `"early.keepFor" of step "${name}"`);
  const remindAfterMs =
    remind && [remind.after].flat().map((after) => milliseconds(after, `A reminder of step "${name}"`));

  const mistake =
    (remind && !remind.run && 'has "remind" with no "run". Add one.') ||
    (early && !early.unused && 'has "early" with no "unused", so an answer could be lost unseen. Add one.') ||
    (remindAfterMs?.length === 0 && 'has no time in "remind.after". Give one, or remove "remind".') ||
    (remindAfterMs?.some((after, index) => after <= (remindAfterMs[index - 1] ?? -1)) &&
      'has reminders out of order. Each is counted from wait(), so list them shortest first, each once.') ||
    (remindAfterMs?.some((after) => after >= (timeoutMs ?? Infinity)) &&
      'has a reminder that its timeout would come before. Make it shorter than "timeout.after".');
  if (mistake) throw new QuadrilleError('INVALID_DECLARATION', `Step "${name}" ${mistake}`);
  return { timeoutMs, remindAfterMs, keepAnswersMs };
}
