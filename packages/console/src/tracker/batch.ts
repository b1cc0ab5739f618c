import type { IncomingRecord, Note } from '@quadrille/core';
import { storable } from '@quadrille/core/internal/text';
import { type Announcement, framed, ownTopics, readEnvelope } from '@quadrille/core/internal/wire';

/** Larger payloads stay in Kafka, where `quadrille replay` reads them. */
export const MAX_PAYLOAD_BYTES = 64 * 1024;
const MAX_NAME_CHARACTERS = 256;
const MAX_TEXT_CHARACTERS = 8000;

export interface TrackedEvent extends Omit<ReturnType<typeof readEnvelope>, 'sagaId'> {
  readonly record: { topic: string; partition: number; offset: number; bytes: number };
}

export interface OwnTopics {
  readonly declarations: string;
  readonly journal: string;
  readonly commands: string;
}

export interface ArrivedEvent {
  readonly sagaId: string;
  readonly event: TrackedEvent;
  /** In base64. */
  readonly payload: string | undefined;
}

/** What a record says, made safe to store. At most one of these is set. */
export interface Reading {
  readonly announcement?: Announcement;
  readonly note?: Note;
  readonly event?: ArrivedEvent;
}

export interface Offset {
  readonly topic: string;
  readonly partition: number;
  readonly next: number;
}

/** Records sorted by what they are. */
export interface Batch {
  readonly announcements: readonly Announcement[];
  readonly events: readonly ArrivedEvent[];
  readonly notes: readonly Note[];
  /** Once this batch is stored, so is every record before these. */
  readonly offsets: readonly Offset[];
  /** Records that say nothing about any saga. A participant that needed one makes a dead letter of it. */
  readonly unreadable: number;
}

export function readingOf(
  record: IncomingRecord,
  own: OwnTopics,
  tracked: ReadonlyMap<string, string>,
): Reading {
  if (record.topic === own.declarations) return { announcement: announcementIn(record) };
  if (record.topic === own.journal) return { note: noteIn(record) };
  return { event: eventIn(record, tracked.get(record.topic) ?? record.topic) };
}

export function batchOf(readings: readonly Reading[], offsets: readonly Offset[]): Batch {
  return {
    announcements: readings.map(({ announcement }) => announcement).filter((each) => each !== undefined),
    events: readings.map(({ event }) => event).filter((each) => each !== undefined),
    notes: readings.map(({ note }) => note).filter((each) => each !== undefined),
    offsets,
    unreadable: readings.filter(({ announcement, event, note }) => !(announcement ?? event ?? note)).length,
  };
}

function announcementIn({ value }: IncomingRecord): Announcement | undefined {
  const announcement = ownTopics.declarations.parse(value);
  return announcement && cleaned({ ...announcement, schemas: {} });
}

function noteIn({ value }: IncomingRecord): Note | undefined {
  const note = ownTopics.journal.parse(value);
  return note && cleaned(note);
}

function eventIn(record: IncomingRecord, type: string): ArrivedEvent | undefined {
  const { sagaId, ...envelope } = readEnvelope(record, type);
  if (sagaId === null) return undefined;
  const { topic, partition, offset, value } = record;
  const bytes = value?.length ?? 0;
  const event = Object.assign(envelope, { record: { topic, partition, offset, bytes } });
  return {
    sagaId,
    event,
    payload: bytes > MAX_PAYLOAD_BYTES ? undefined : framed(record)?.toString('base64'),
  };
}

/** Postgres refuses a NUL, half a surrogate pair and a long index key, and one refusal would stop all tracking. */
function cleaned<Value>(value: Value): Value {
  const clean = (name: string, item: unknown): unknown => {
    if (typeof item === 'string') {
      return storable(
        item,
        ['message', 'stack', 'excerpt'].includes(name) ? MAX_TEXT_CHARACTERS : MAX_NAME_CHARACTERS,
      );
    }
    if (name !== 'topics') return item;
    return Object.fromEntries(
      Object.entries(item as object).map(([event, topic]) => [clean('', event), topic]),
    );
  };
  return JSON.parse(JSON.stringify(value, clean));
}
