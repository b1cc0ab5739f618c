import { type EventType, QuadrilleError, type Sagas } from '@quadrille/core';
import {
  type Cause,
  type Committed,
  decode,
  type Definition,
  encode,
  type Engine,
  frame,
  type Job,
  sagasOf,
  schemaText,
  subjectOf,
  takeDue,
  toHeaders,
} from '@quadrille/core/internal';
import { storedRecord } from '../memory/log.ts';
import { memoryRegistry } from '../memory/registry.ts';
import { type AnyInstanceOptions, openEngine } from '../scratch/engine.ts';
import type { ScratchDatabase } from '../scratch/scratch-database.ts';
import { Virtual } from '../scratch/virtual.ts';

export const SAGA_ID = 'saga-1';

export interface Emitted {
  /** The event's name. */
  readonly type: string;
  readonly data: unknown;
}

/** What one `given` or `when` came to. */
export interface Effects {
  readonly emitted: Emitted[];
  readonly failures: Cause[];
}

/** One participant in a clean database, with one saga. What it emits is collected, and goes nowhere. */
export class Subject {
  readonly sagas: Sagas<unknown>;
  readonly #engine: Engine<unknown>;
  readonly #scratch: ScratchDatabase;
  readonly #virtual: Virtual;
  readonly #commits: Committed[];
  readonly #sagaStart: number;
  #offset = 0;

  static async open(
    definition: Definition,
    options: AnyInstanceOptions,
    scratch: ScratchDatabase,
  ): Promise<Subject> {
    const virtual = new Virtual(1);
    const commits: Committed[] = [];
    await scratch.reset();
    await scratch.setTime(virtual.now);
    const engine = await openEngine(definition, options, {
      database: scratch.handlers,
      registry: memoryRegistry(),
      virtual,
      onCommitted: (committed) => commits.push(committed),
    });
    return new Subject(engine, scratch, virtual, commits);
  }

  private constructor(
    engine: Engine<unknown>,
    scratch: ScratchDatabase,
    virtual: Virtual,
    commits: Committed[],
  ) {
    this.sagas = sagasOf(engine.setup);
    this.#engine = engine;
    this.#scratch = scratch;
    this.#virtual = virtual;
    this.#commits = commits;
    this.#sagaStart = virtual.now;
  }

  async deliver(event: EventType, data: unknown): Promise<void> {
    const { definition, registry } = this.#engine.setup;
    if (this.#engine.consumersOf(event.name).length === 0) {
      const message = `"${definition.name}" has no handler for "${event.name}". It listens to: ${this.#engine.events.join(', ')}.`;
      throw new QuadrilleError('INVALID_EVENT', message);
    }
    const { now } = this.#virtual;
    const value = frame(
      await registry.idOf(subjectOf(event.name), schemaText(event)),
      encode(event, data).body,
    );
    const envelope = { id: this.#virtual.newId(), type: event.name, time: now, sagaStart: this.#sagaStart };
    const headers = toHeaders({ ...envelope, reason: reasonIn(data) });
    const position = { topic: event.name, partition: 0, offset: this.#offset++, timestamp: now };
    await this.#handle(
      this.#engine.jobsFor(storedRecord({ key: SAGA_ID, value, headers }, position), event.name),
    );
  }

  /** Does all that is due within this long, each thing at its time: calls, retries, timeouts, deadlines. */
  async pass(milliseconds: number): Promise<void> {
    const until = this.#virtual.now + milliseconds;
    for (;;) {
      const { jobs, nextIn } = await takeDue(this.#engine.setup, { room: () => 100, inHand: () => [] });
      await this.#handle(jobs);
      if (jobs.length > 0) continue;
      if (this.#virtual.now === until) return;
      this.#virtual.now = Math.min(until, this.#virtual.now + Math.max(1, Math.ceil(nextIn)));
      await this.#scratch.setTime(this.#virtual.now);
    }
  }

  /** Everything since this was last called. */
  takeEffects(): Effects {
    const { definition, schemas } = this.#engine.setup;
    const commits = this.#commits.splice(0);
    const emitted = commits
      .flatMap(({ outbox }) => outbox)
      .flatMap(({ event, schema, body }) => {
        const type = definition.events.get(event);
        return type && schema ? [{ type: event, data: decode(type, schemas.textOf(schema), body) }] : [];
      });
    const notes = commits.flatMap((committed) => committed.notes);
    // A failure that a later try has made good is no longer the outcome.
    const latest = new Map(notes.flatMap((note) => ('taskId' in note ? [[note.taskId, note] as const] : [])));
    return {
      emitted,
      failures: [...latest.values()].flatMap((note) => ('cause' in note ? [note.cause] : [])),
    };
  }

  async #handle(jobs: readonly Job[]): Promise<void> {
    for (const job of jobs) {
      await this.#engine.prepare(job);
      await this.#engine.handle(job);
    }
  }
}

/** A refusal's reason travels in a header, and is by default its data's `reason`. */
function reasonIn(data: unknown): string | undefined {
  const reason: unknown = Reflect.get(Object(data) as object, 'reason');
  return typeof reason === 'string' ? reason : undefined;
}
