import type { Session } from '../../database/session.ts';
import type { Definition } from '../../declare/definition.ts';
import type { EventType } from '../../declare/event.ts';
import { QuadrilleError } from '../../errors.ts';
import { countOutbox, type OutboxEntry, type OutboxRow, writeOutbox } from '../../store/outbox.ts';
import { type StateRow, writeStates } from '../../store/states.ts';
import { encode } from '../../wire/avro.ts';
import type { Encoded } from '../../wire/codec.ts';
import { type Envelope, toHeaders } from '../../wire/envelope.ts';
import { JOURNAL_TOPIC, type Note } from '../../wire/journal.ts';
import type { Activity } from '../../telemetry/activity.ts';
import type { Setup } from '../setup.ts';

/** The headers that an event takes from whatever caused it. */
export type Lineage = Omit<Envelope, 'id' | 'type' | 'source' | 'time'> & { readonly time?: number };

type WithoutStamp<N> = N extends Note ? Omit<N, 'id' | 'time' | 'participant'> : never;

/** The participant's own copy of an event that it publishes outside any flow. */
export function publishable({ name, publishes, events }: Definition, event: EventType): EventType {
  if (publishes.some((each) => each.name === event.name)) return events.get(event.name) ?? event;
  const message = `"${name}" published "${event.name}". List that event in the participant's "publishes".`;
  throw new QuadrilleError('INVALID_DECLARATION', message);
}

/** What one transaction has to tell the world: events, journal notes and log lines. */
export class Output<Tx> {
  readonly #setup: Setup<Tx>;
  readonly #session: Session<Tx>;
  readonly #entries: OutboxEntry[] = [];
  readonly #notes: Note[] = [];
  readonly #activities: Activity[] = [];
  readonly #statementsBefore: number | undefined;
  #rows: OutboxRow[] = [];
  #dueIn: number | undefined;

  constructor(setup: Setup<Tx>, session: Session<Tx>) {
    this.#setup = setup;
    this.#session = session;
    this.#statementsBefore = session.outer?.statements;
  }

  /** Checks the data against its schema, and builds the row without adding it. */
  entry(
    event: EventType,
    key: string,
    data: unknown,
    lineage: Lineage,
    solitary: boolean,
  ): OutboxEntry & Encoded {
    const { definition, newId, now } = this.#setup;
    const { schema, body } = encode(event, data);
    const headers = toHeaders({
      id: newId(),
      type: event.name,
      source: definition.name,
      time: now(),
      ...lineage,
    });
    return { event: event.name, key, schema, body, headers, solitary: solitary && this.#session.owned };
  }

  /** `solitary` says that no other event with this key goes to this topic, so order cannot matter. */
  emit(event: EventType, key: string, data: unknown, lineage: Lineage, solitary: boolean): Encoded {
    const entry = this.entry(event, key, data, lineage, solitary);
    this.#entries.push(entry);
    return entry;
  }

  note(fields: WithoutStamp<Note>): void {
    const { definition, newId, now } = this.#setup;
    const note: Note = {
      id: newId(),
      time: new Date(now()).toISOString(),
      participant: definition.name,
      ...fields,
    };
    const key = note.sagaId ?? ('taskId' in note ? note.taskId : note.id);
    const headers = { 'content-type': 'application/json', ce_time: note.time };
    const body = Buffer.from(JSON.stringify(note));
    this.#notes.push(note);
    this.#entries.push({ event: JOURNAL_TOPIC, key, schema: null, body, headers, solitary: false });
  }

  report(activity: Activity): void {
    this.#activities.push(activity);
  }

  wakeIn(milliseconds: number): void {
    this.#dueIn = Math.min(this.#dueIn ?? Infinity, milliseconds);
  }

  /** Queues the outbox rows, with the `states` that they tell of. `written` are rows that the caller inserted. */
  flush({ states = [], written = [] }: { states?: StateRow[]; written?: OutboxRow[] } = {}): void {
    const { definition, onCommitted, onUnseenWrite } = this.#setup;
    const session = this.#session;
    this.#rows = written;
    if (this.#entries.length > 0) {
      writeOutbox(session, definition.name, this.#entries, states, (rows) => (this.#rows = rows));
    } else if (states.length > 0) writeStates(session, definition.name, states);
    if (!session.owned) return onUnseenWrite();

    // Users' code holds the transaction next, and may roll back to a savepoint of its own.
    let intact = true;
    const { outer } = session;
    if (outer) {
      session.beforeCommit.push(() => {
        const rows = this.#rows;
        const onlyOurWrite =
          outer.statements !== undefined && outer.statements - 1 === this.#statementsBefore;
        if (rows.length === 0 || onlyOurWrite) return;
        countOutbox(outer, definition.name, rows, (count) => (intact = count === rows.length));
      });
    }
    session.afterCommit.push(() => {
      if (!intact) return onUnseenWrite();
      onCommitted({
        outbox: this.#rows,
        activities: this.#activities,
        notes: this.#notes,
        dueIn: this.#dueIn,
      });
    });
  }
}
