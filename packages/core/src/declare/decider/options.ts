// Each handler's options as users may write them: with `run`, or with a decider in its place.
import type { EventType } from '../event.ts';
import type { MaybePromise } from '../handler.ts';
import type { Answered, EarlierVersions, OrchestrationOptions, PlanCancellation } from '../orchestration.ts';
import type { Cancellation, OriginOptions } from '../origin.ts';
import type { Outcome, Outcomes } from '../outcome.ts';
import type { OutsideEvent } from '../outside-event.ts';
import type { ReactionInput, ReactionOptions } from '../reaction.ts';
import type { ServedStepOptions, ServedUndo } from '../served-step.ts';
import type { StepOptions, StepResult, StepUndo } from '../step.ts';
import type { Accepted, Decider, SureDecider } from './decider.ts';

type Undoing<Done, Kept> = StepResult<Done, Kept> & { readonly reason: string };

/** `Options`, whose `run` may give way to a decider that has at least `Needed`. */
type RunOr<Options extends { run: unknown }, Deciding, Needed extends string> = Omit<Options, 'run'> &
  Partial<Pick<Options, 'run'>> &
  Deciding &
  ({ readonly run: unknown } | Readonly<Record<Needed, unknown>>);

/** Has TypeScript read a result as the event's data, so that `'gold'` in it is not widened to `string`. */
type Giving<Data> = NoInfer<{
  readonly run?: (context: never) => MaybePromise<Data>;
  readonly runMany?: (context: never) => Promise<readonly Data[]>;
  readonly decide?: (context: never) => Data;
}>;

type StepDecider<Deps, Tx, Data, Done, Refusal, Kept, Input, Row> = Decider<
  Deps,
  Tx,
  { readonly data: NoInfer<Data> },
  Row,
  Outcome<NoInfer<Done>, NoInfer<Refusal>, Kept, Input>,
  Accepted<NoInfer<Data>, NoInfer<Done>, NoInfer<Kept>>,
  Outcomes<NoInfer<Done>, NoInfer<Refusal>>
>;

type Confirm<Deps, Tx, Done, Kept, Row, Result> =
  | StepOptions<Deps, Tx, unknown, Done, unknown, Kept, unknown>['confirm']
  | SureDecider<Deps, Tx, StepResult<NoInfer<Done>, NoInfer<Kept>>, Row, Result>;

export interface WrittenStep<
  Deps,
  Tx,
  Data,
  Done,
  Refusal,
  Kept,
  Undone,
  Input,
  Row,
  UndoRow,
  ConfirmRow,
  Confirmed,
>
  extends
    Omit<StepOptions<Deps, Tx, Data, Done, Refusal, Kept, Undone, Input>, 'undo' | 'confirm'>,
    StepDecider<Deps, Tx, Data, Done, Refusal, Kept, Input, Row> {
  readonly undo?: RunOr<
    StepUndo<Deps, Tx, NoInfer<Done>, NoInfer<Kept>, Undone>,
    SureDecider<Deps, Tx, Undoing<NoInfer<Done>, NoInfer<Kept>>, UndoRow, NoInfer<Undone>>,
    'decide'
  > &
    Giving<Undone>;
  /** Runs once when the saga completes. */
  readonly confirm?: Confirm<Deps, Tx, Done, Kept, ConfirmRow, Confirmed>;
}

export interface WrittenServedStep<
  Deps,
  Tx,
  Data,
  Done,
  Refusal,
  Kept,
  Input,
  Row,
  UndoRow,
  Undone,
  ConfirmRow,
  Confirmed,
>
  extends
    Omit<ServedStepOptions<Deps, Tx, Data, Done, Refusal, Kept, Input>, 'undo' | 'confirm'>,
    StepDecider<Deps, Tx, Data, Done, Refusal, Kept, Input, Row> {
  /** `nothing` says that there is nothing of its own to take back, as for a step that only reads. */
  readonly undo?:
    | RunOr<
        ServedUndo<Deps, Tx, NoInfer<Done>, NoInfer<Kept>>,
        SureDecider<Deps, Tx, Undoing<NoInfer<Done>, NoInfer<Kept>>, UndoRow, Undone>,
        'save'
      >
    | 'nothing';
  /** Runs once when the saga completes. */
  readonly confirm?: Confirm<Deps, Tx, NoInfer<Done>, Kept, ConfirmRow, Confirmed>;
}

export interface WrittenOrigin<Deps, Tx, Completed, Cancelled, CompleteRow, CancelRow> extends Omit<
  OriginOptions<Deps, Tx, Completed, Cancelled>,
  'complete' | 'cancel'
> {
  readonly complete: RunOr<
    OriginOptions<Deps, Tx, NoInfer<Completed>, never>['complete'],
    SureDecider<Deps, Tx, unknown, CompleteRow, NoInfer<Completed>>,
    'decide'
  > &
    Giving<Completed>;
  readonly cancel: RunOr<
    OriginOptions<Deps, Tx, never, NoInfer<Cancelled>>['cancel'],
    SureDecider<Deps, Tx, Cancellation, CancelRow, NoInfer<Cancelled>>,
    'decide'
  > &
    Giving<Cancelled>;
}

export interface WrittenEndings<
  Deps,
  Tx,
  Seen,
  Earlier extends EarlierVersions,
  Completed,
  Cancelled,
  CompleteRow,
  CancelRow,
> {
  readonly complete: RunOr<
    NoInfer<OrchestrationOptions<Deps, Tx, Seen, Earlier, Completed, never>>['complete'],
    SureDecider<Deps, Tx, NoInfer<Answered<Seen, Earlier>>, CompleteRow, NoInfer<Completed>>,
    'decide'
  > &
    Giving<Completed>;
  readonly cancel: RunOr<
    NoInfer<OrchestrationOptions<Deps, Tx, Seen, Earlier, never, Cancelled>>['cancel'],
    SureDecider<Deps, Tx, PlanCancellation, CancelRow, NoInfer<Cancelled>>,
    'decide'
  > &
    Giving<Cancelled>;
}

export interface WrittenReaction<Deps, Tx, On extends EventType | OutsideEvent, Row, Result>
  extends ReactionOptions<Deps, Tx, On>, SureDecider<Deps, Tx, ReactionInput<On>, Row, Result> {}
