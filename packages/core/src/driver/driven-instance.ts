import type { Definition } from '../declare/definition.ts';
import type { Duration } from '../declare/duration.ts';
import type { EventType } from '../declare/event.ts';
import type { Engine } from '../engine/engine.ts';
import { nextDueIn } from '../engine/intake/due.ts';
import type { Job } from '../engine/job.ts';
import type { Committed } from '../engine/setup.ts';
import { Assembly, type Platform } from '../runtime/assembly.ts';
import type { Sagas } from '../declare/sagas.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { defaultSettings } from '../runtime/settings.ts';
import { pendingEvents } from '../store/outbox-pending.ts';
import type { Key } from '../store/states.ts';
import type { IncomingRecord, Transport } from '../transport/transport.ts';
import { decode } from '../wire/avro.ts';
import { gatedDatabase, gatedEffects, gatedRegistry, gatedTransport, NOWHERE } from './gates.ts';
import { type Turn, Turns } from './turns.ts';

export interface DriverOptions extends Pick<
  Platform<unknown>,
  'database' | 'registry' | 'log' | 'random' | 'newId'
> {
  /** The time, which must not move while the instance takes a turn. */
  readonly now: () => number;
  /** With none, nothing is published, and events come only from `handle`. */
  readonly transport?: Transport;
  readonly deps: unknown;
  readonly retry?: readonly Duration[];
  readonly groupCommit?: boolean;
  readonly handlerTimeoutMs?: number;
  readonly onCommitted: (committed: Committed) => void;
}

export interface EmittedEvent {
  readonly event: EventType;
  readonly key: string;
  readonly ask: string | undefined;
  readonly data: unknown;
  readonly reason: string | undefined;
}

/** An instance of a participant on the real runtime, which moves only when it is told to. It needs no stopping. */
export class DrivenInstance {
  /** These calls are the caller's own, so they wait for no turn. */
  readonly sagas: Sagas<unknown>;
  readonly #engine: Engine<unknown>;
  readonly #runtime: Runtime<unknown>;
  readonly #turns: Turns;

  /** Migrates the database, as any start does. */
  static async start(definition: Definition, options: DriverOptions): Promise<DrivenInstance> {
    const { transport, groupCommit = false, handlerTimeoutMs } = options;
    const turns = new Turns(options.now);
    const defaults = defaultSettings(definition);
    const settings = {
      ...defaults,
      groupCommit,
      handlerTimeoutMs: handlerTimeoutMs ?? defaults.handlerTimeoutMs,
    };
    const assembly = new Assembly(gatedEffects(turns, definition), options, settings, {
      log: options.log,
      random: options.random,
      newId: options.newId,
      clock: turns.clock,
      virtualTime: true,
      database: gatedDatabase(turns, options.database),
      registry: gatedRegistry(turns, options.registry),
      transport: gatedTransport(turns, transport ?? NOWHERE),
      undertake: (purpose, work) =>
        purpose.kind === 'relay' && !transport ? new Promise(() => {}) : turns.for(purpose, work),
    });
    const engine = await assembly.open();
    return new DrivenInstance(engine, assembly.run(engine), turns);
  }

  private constructor(engine: Engine<unknown>, runtime: Runtime<unknown>, turns: Turns) {
    this.sagas = runtime.api();
    this.#engine = engine;
    this.#runtime = runtime;
    this.#turns = turns;
  }

  // A step at a time, for a caller that decides the order of everything.

  /** What it is about to do, oldest first. */
  get turns(): readonly Turn[] {
    return this.#turns.waiting;
  }

  /** It has jobs that are not done. */
  get isBusy(): boolean {
    return this.#runtime.jobsInHand > 0;
  }

  take(turn: Turn): Promise<void> {
    return this.#turns.take(turn);
  }

  /** Lets it take in what the transport has just delivered. */
  untilStill(): Promise<void> {
    return this.#turns.untilStill();
  }

  /** Lets it notice how late it is. */
  fireTimers(): Promise<void> {
    return this.#turns.fireTimers();
  }

  /** As a crash does: whatever it has not committed or sent is lost. */
  kill(): void {
    this.#turns.end();
  }

  // A piece of work at a time. Each throws if the work could not be done and stored, as in an outage.

  async handle(record: IncomingRecord, event: string, handlers?: readonly string[]): Promise<void> {
    await this.#submit(this.#engine.jobsFor(record, event, handlers));
  }

  /** Does what the saga's deadline would, though it has not come. */
  async expire(saga: Key): Promise<void> {
    await this.#submit([{ ...saga, kind: 'deadline' }]);
  }

  /** Claims what is due and does it, but not what that in turn makes due. False if there was nothing. */
  async doDueWork(): Promise<boolean> {
    this.#runtime.lookForWork();
    await this.#turns.fireTimers();
    return this.#takeAllTurns();
  }

  // What the database and the commits say.

  /** Milliseconds until a task or a deadline of the participant is due, on any instance. Infinity if none is set. */
  dueIn(): Promise<number> {
    return nextDueIn(this.#engine.setup);
  }

  async hasOutbox(): Promise<boolean> {
    const { database, definition } = this.#engine.setup;
    return (await pendingEvents(database, definition.name)).length > 0;
  }

  eventsIn({ outbox }: Committed): EmittedEvent[] {
    const { definition, schemas } = this.#engine.setup;
    return outbox.flatMap(({ event: name, key, schema, body, headers }) => {
      const event = definition.events.get(name);
      if (!event || !schema) return [];
      return {
        event,
        key,
        ask: headers.ce_ask,
        data: decode(event, schemas.textOf(schema), body),
        reason: headers.ce_reason,
      };
    });
  }

  async #submit(jobs: readonly Job[]): Promise<void> {
    this.#turns.inside(() => this.#runtime.submit(jobs));
    await this.#turns.untilStill();
    await this.#takeAllTurns();
  }

  /** True if any was a job's. */
  async #takeAllTurns(): Promise<boolean> {
    let worked = false;
    for (let turn; (turn = this.turns[0]);) {
      worked ||= turn.purpose.kind === 'work';
      await this.take(turn);
    }
    if (this.isBusy) throw this.#turns.lastError;
    return worked;
  }
}
