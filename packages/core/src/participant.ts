import { QuadrilleError } from './errors.ts';
import type { StartOptions } from './runtime/options.ts';
import type { RunningParticipant } from './runtime/running.ts';
import { DEFINITION, type Definition, type Handler } from './declare/definition.ts';
import { milliseconds } from './declare/duration.ts';
import { type EventType, requireName } from './declare/event.ts';
import { type Flow, requirePositiveInteger } from './declare/flow.ts';
import { FORMAT } from './declare/format.ts';
import type { Transaction } from './declare/handler.ts';
import { partsOf } from './declare/join.ts';
import { type AnyOriginOptions, describeOrigin, type Origin, type OriginOptions } from './declare/origin.ts';
import { isOutsideEvent, type OutsideEvent } from './declare/outside-event.ts';
import { type AnyReactionOptions, describeReaction, type ReactionOptions } from './declare/reaction.ts';
import { type AnyStepOptions, describeStep, type Step, type StepOptions } from './declare/step.ts';

export interface ParticipantOptions {
  /** A folder of numbered `.sql` files for its own tables, applied in order by `start` and `provision`. */
  readonly migrations?: string | URL;
  /** Events that it emits with `publish`, outside any handler. */
  readonly publishes?: readonly EventType[];
}

/** One service's part in any number of flows: one database, one consumer group. */
export interface Participant<Deps = undefined, Tx = Transaction> {
  readonly name: string;
  /** Declares work that takes effect at most once per saga. Its name is stored, so it is permanent. */
  step<Data, Done, Refusal = never, Kept = undefined, const Undone = never>(
    flow: Flow,
    name: string,
    options: StepOptions<Deps, Tx, Data, Done, Refusal, Kept, Undone>,
  ): Step<Data, Done, Refusal, Kept>;
  /** Declares that this participant begins a flow's sagas, and settles how each ends. */
  origin<Start, Completed, Cancelled>(
    flow: Flow<Start, Completed, Cancelled>,
    options: NoInfer<OriginOptions<Deps, Tx, Completed, Cancelled>>,
  ): Origin<Start>;
  /** Declares a handler with no undo, such as an e-mail or a projection. */
  reaction<On extends EventType | OutsideEvent>(name: string, options: ReactionOptions<Deps, Tx, On>): void;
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

  const declared: Participant<Deps, Tx> = {
    name,
    step(flow, stepName, typed) {
      const options = typed as AnyStepOptions;
      const declaration = describeStep(flow, stepName, options);
      const { on, succeeds, refuses, undo } = options;
      addEvents(definition, [...partsOf(on), succeeds, refuses, ...(undo?.on ?? []), undo?.emits]);
      addEvents(definition, [flow.completes, flow.cancels]);
      addHandler(definition, { kind: 'step', name: stepName, flow, declaration, options });
      return { kind: 'step', participant: name, name: stepName };
    },
    origin(flow, typed) {
      const options = typed as AnyOriginOptions;
      const declaration = describeOrigin(flow, options);
      addEvents(definition, [flow.starts, flow.completes, flow.cancels]);
      addEvents(definition, [...partsOf(options.complete.on), ...options.cancel.on]);
      addHandler(definition, { kind: 'origin', name: flow.name, flow, declaration, options });
      return { kind: 'origin', participant: name, name: flow.name };
    },
    reaction(reactionName, typed) {
      const options = typed as AnyReactionOptions;
      const declaration = describeReaction(reactionName, options);
      const own = [options.on].flat().flatMap((event) => (isOutsideEvent(event) ? [] : event));
      addEvents(definition, [...own, ...(options.emits ?? [])]);
      addHandler(definition, { kind: 'reaction', name: reactionName, declaration, options });
    },
    async start(options) {
      // Loaded here, so that a module that only declares pays for no Kafka or Postgres client.
      const { start } = await import('./runtime/start.ts');
      return start(definition, options);
    },
  };
  return Object.defineProperty(declared, DEFINITION, { value: definition });
}

function addHandler({ name, handlers }: Definition, handler: Handler): void {
  requireName(handler.kind, handler.name);
  if (handlers.has(handler.name)) {
    throw new QuadrilleError(
      'INVALID_DECLARATION',
      `Participant "${name}" has two handlers named "${handler.name}" (an origin takes its flow's name). Rename the new one.`,
    );
  }
  const { retry = [], concurrency = 1 } = handler.options;
  const effect = handler.kind === 'origin' ? undefined : handler.options.effect;
  for (const duration of [...retry, effect?.timeout, effect?.settle]) {
    if (duration !== undefined) milliseconds(duration, `A duration of "${handler.name}"`);
  }
  requirePositiveInteger(`The concurrency of "${handler.name}"`, concurrency);
  handlers.set(handler.name, handler);
}

function addEvents({ name, events }: Definition, added: readonly (EventType | undefined)[]): void {
  for (const event of added) {
    if (!event) continue;
    if (isOutsideEvent(event)) {
      const message = `Participant "${name}" can use the outside event "${event.name}" only in the "on" of a reaction.`;
      throw new QuadrilleError('INVALID_DECLARATION', message);
    }
    const known = events.get(event.name) ?? event;
    if (JSON.stringify(known.schema) !== JSON.stringify(event.schema)) {
      throw new QuadrilleError(
        'INVALID_DECLARATION',
        `Participant "${name}" uses two schemas for "${event.name}". Import the event from one place.`,
      );
    }
    events.set(event.name, known);
  }
}
