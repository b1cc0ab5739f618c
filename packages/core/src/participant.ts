import { addEvents, addOrigin, addPlan, addReaction, addStep } from './declare/add.ts';
import type {
  WrittenEndings,
  WrittenOrigin,
  WrittenReaction,
  WrittenServedStep,
  WrittenStep,
} from './declare/decider/options.ts';
import { DEFINITION, type Definition } from './declare/definition.ts';
import { type EventType, requireName } from './declare/event.ts';
import type { Flow } from './declare/flow.ts';
import { FORMAT } from './declare/format.ts';
import type { Transaction } from './declare/handler.ts';
import type {
  AnyOrchestrationOptions,
  EarlierVersions,
  OrchestrationOptions,
  Planned,
  PlanProgress,
} from './declare/orchestration.ts';
import type { AnyOriginOptions, Commit, Origin } from './declare/origin.ts';
import type { OutsideEvent } from './declare/outside-event.ts';
import type { AnyReactionOptions } from './declare/reaction.ts';
import type { AnyStepOptions, Step } from './declare/step.ts';
import type { StartOptions } from './runtime/options.ts';
import type { RunningParticipant } from './runtime/running.ts';

export interface ParticipantOptions {
  /** A folder of numbered `.sql` files for its own tables, applied in order by `start` and `provision`. */
  readonly migrations?: string | URL;
  /** Events that it emits with `publish`, outside any handler. */
  readonly publishes?: readonly EventType[];
}

/** One service's part in any number of flows: one database, one consumer group. */
export interface Participant<Deps = undefined, Tx = Transaction> {
  readonly name: string;
  /** Declares work that takes effect at most once per saga. To rename it, see `storedAs`. */
  step<
    Data,
    Done,
    Refusal = never,
    Kept = undefined,
    const Undone = never,
    Input = undefined,
    Row = never,
    UndoRow = never,
    ConfirmRow = never,
    Confirmed = undefined,
  >(
    flow: Flow,
    name: string,
    options: WrittenStep<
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
      Confirmed
    >,
  ): Step<Data, Done, Refusal, Kept>;
  /** Declares the step that does what a plan's command asks. To rename it, see `storedAs`. */
  serve<
    Data,
    Done,
    Refusal = never,
    Kept = undefined,
    Input = undefined,
    Row = never,
    UndoRow = never,
    Undone = undefined,
    ConfirmRow = never,
    Confirmed = undefined,
  >(
    flow: Flow,
    name: string,
    options: WrittenServedStep<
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
      Confirmed
    >,
  ): Step<Data, Done, Refusal, Kept>;
  /** Declares that this participant begins a flow's sagas, and settles how each ends. */
  origin<Start, Completed, Cancelled, GoAhead = never, CompleteRow = never, CancelRow = never>(
    flow: Flow<Start, Completed, Cancelled>,
    options: WrittenOrigin<Deps, Tx, Completed, Cancelled, CompleteRow, CancelRow> & {
      readonly commit?: NoInfer<Commit<Deps, Tx, GoAhead>> & { readonly emits: EventType<GoAhead> };
    },
  ): Origin<Start, [GoAhead] extends [never] ? never : 'too-late', Completed, Cancelled>;
  /** Declares that this participant begins a flow's sagas, and leads each through a plan. */
  orchestrate<
    Start,
    Completed,
    Cancelled,
    Seen,
    Earlier extends EarlierVersions = Record<never, never>,
    CompleteRow = never,
    CancelRow = never,
  >(
    flow: Flow<Start, Completed, Cancelled>,
    options: NoInfer<
      Omit<OrchestrationOptions<Deps, Tx, Seen, Earlier, Completed, Cancelled>, 'complete' | 'cancel'>
    > &
      WrittenEndings<Deps, Tx, Seen, Earlier, Completed, Cancelled, CompleteRow, CancelRow> & {
        readonly plan: Planned<Seen>;
        readonly earlier?: Earlier;
      },
  ): Origin<Start, PlanProgress, Completed, Cancelled>;
  /** Declares a handler with no undo, such as an e-mail or a projection. */
  reaction<On extends EventType | OutsideEvent, Row = never, Result = undefined>(
    name: string,
    options: WrittenReaction<Deps, Tx, On, Row, Result>,
  ): void;
  /**
   * Migrates the database, waiting for it if need be, and starts working. Kafka and the registry
   * may still be down. It opens no port and sets no signal handler.
   */
  start(options: StartOptions<Deps, Tx>): Promise<RunningParticipant<Tx>>;
}

/** Declares a participant. Nothing connects until `start`. */
export function participant<Deps = undefined, Tx = Transaction>(
  name: string,
  { migrations, publishes = [] }: ParticipantOptions = {},
): Participant<Deps, Tx> {
  requireName('participant', name);
  const definition: Definition = {
    format: FORMAT,
    name,
    migrations,
    publishes,
    handlers: new Map(),
    events: new Map(),
  };
  addEvents(definition, publishes);

  const step = (flow: Flow, stepName: string, options: object): Step<never, never, never, never> => {
    const stored = addStep(definition, flow, stepName, options as AnyStepOptions);
    return { kind: 'step', participant: name, name: stored };
  };
  const declared: Participant<Deps, Tx> = {
    name,
    step,
    serve: step,
    origin(flow, options) {
      addOrigin(definition, flow, options as AnyOriginOptions);
      return { kind: 'origin', participant: name, name: flow.name };
    },
    orchestrate(flow, options) {
      addPlan(definition, flow, options as AnyOrchestrationOptions);
      return { kind: 'origin', participant: name, name: flow.name };
    },
    reaction: (reactionName, options) => addReaction(definition, reactionName, options as AnyReactionOptions),
    async start(options) {
      // Loaded here, so that a module that only declares pays for no Kafka or Postgres client.
      const { start } = await import('./runtime/start.ts');
      return start(definition, options);
    },
  };
  return Object.defineProperty(declared, DEFINITION, { value: definition });
}
