import { type EventType, type Note, QuadrilleError, type Sagas } from '@quadrille/core';
import type { SchemaRegistry } from '@quadrille/core/internal/cluster';
import type { Committed, DrivenInstance } from '@quadrille/core/internal/driver';
import { type Definition, modelOf } from '@quadrille/core/internal/flows';
import { toHeaders, writeEvent } from '@quadrille/core/internal/wire';
import { storedRecord } from '../memory/log.ts';
import { memoryRegistry } from '../memory/registry.ts';
import { type AnyInstanceOptions, drive } from '../scratch/drive.ts';
import type { ScratchDatabase } from '../scratch/scratch-database.ts';
import { Virtual } from '../scratch/virtual.ts';
import { Asking } from './asking.ts';

type Cause = Extract<Note, { cause: unknown }>['cause'];

export const SAGA_ID = 'saga-1';

export interface Emitted {
  /** The event's name. */
  readonly type: string;
  readonly data: unknown;
  /** Only on a plan's commands and their answers. */
  readonly ask?: string;
}

export interface Request {
  readonly kind: 'command' | 'recall';
  readonly ask: string;
  readonly event: EventType;
  readonly data: unknown;
}

/** What one `given` or `when` came to. */
export interface Effects {
  readonly emitted: Emitted[];
  /** Those of them that a plan sent. */
  readonly requests: Request[];
  readonly failures: Cause[];
}

interface Parts {
  readonly definition: Definition;
  readonly instance: DrivenInstance;
  readonly registry: SchemaRegistry;
  readonly scratch: ScratchDatabase;
  readonly virtual: Virtual;
  readonly commits: Committed[];
}

/** One participant in a clean database, with one saga. What it emits is collected, and goes nowhere. */
export class Subject {
  readonly sagas: Sagas<unknown>;
  readonly #parts: Parts;
  readonly #asking: Asking;
  readonly #sagaStart: number;
  #offset = 0;

  static async open(
    definition: Definition,
    options: AnyInstanceOptions,
    scratch: ScratchDatabase,
  ): Promise<Subject> {
    const [virtual, registry] = [new Virtual(1), memoryRegistry()];
    const commits: Committed[] = [];
    await scratch.reset();
    await scratch.setTime(virtual.now);
    const instance = await drive(definition, options, virtual, {
      database: scratch.handlers,
      registry,
      onCommitted: (committed) => commits.push(committed),
    });
    return new Subject({ definition, instance, registry, scratch, virtual, commits });
  }

  private constructor(parts: Parts) {
    this.sagas = parts.instance.sagas;
    this.#parts = parts;
    this.#asking = new Asking(parts.definition);
    this.#sagaStart = parts.virtual.now;
  }

  async deliver(event: EventType, data: unknown, ask?: string): Promise<void> {
    const { definition, instance, registry, virtual } = this.#parts;
    const heard = new Set(
      [...definition.handlers.values()].flatMap(({ declaration }) => modelOf(declaration).consumes),
    );
    if (!heard.has(event.name)) {
      const message = `"${definition.name}" has no handler for "${event.name}". It listens to: ${[...heard].join(', ')}.`;
      throw new QuadrilleError('INVALID_EVENT', message);
    }
    const { now } = virtual;
    const value = await writeEvent(registry, event.name, event, data);
    const envelope = { id: virtual.newId(), type: event.name, time: now, sagaStart: this.#sagaStart };
    const headers = toHeaders({
      ...envelope,
      reason: reasonIn(data),
      ask: this.#asking.askFor(event.name, ask),
    });
    const position = { topic: event.name, partition: 0, offset: this.#offset++, timestamp: now };
    await instance.handle(storedRecord({ key: SAGA_ID, value, headers }, position), event.name);
  }

  /** Does all that is due within this long, each thing at its time: calls, retries, timeouts, deadlines. */
  async pass(milliseconds: number): Promise<void> {
    const { instance, scratch, virtual } = this.#parts;
    const until = virtual.now + milliseconds;
    for (;;) {
      if (await instance.doDueWork()) continue;
      if (virtual.now === until) return;
      virtual.now = Math.min(until, virtual.now + Math.max(1, Math.ceil(await instance.dueIn())));
      await scratch.setTime(virtual.now);
    }
  }

  /** Everything since this was last called. */
  takeEffects(): Effects {
    const commits = this.#parts.commits.splice(0);
    const events = commits.flatMap((committed) => this.#parts.instance.eventsIn(committed));
    const emitted = events.map(({ event, data, ask }) => ({ type: event.name, data, ...(ask && { ask }) }));
    const requests = events.flatMap(({ event, data, ask }) => {
      const kind = this.#asking.note(event.name, ask);
      return kind && ask ? { kind, ask, event, data } : [];
    });
    const notes = commits.flatMap((committed) => committed.notes);
    // A failure that a later try has made good is no longer the outcome.
    const latest = new Map(notes.flatMap((note) => ('taskId' in note ? [[note.taskId, note] as const] : [])));
    return {
      emitted,
      requests,
      failures: [...latest.values()].flatMap((note) => ('cause' in note ? [note.cause] : [])),
    };
  }
}

/** A refusal's reason travels in a header, and is by default its data's `reason`. */
function reasonIn(data: unknown): string | undefined {
  const reason: unknown = Reflect.get(Object(data) as object, 'reason');
  return typeof reason === 'string' ? reason : undefined;
}
