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

/** Records sorted by what they are, and made safe to store. */
export interface Batch {
  readonly announcements: Announcement[];
  readonly events: { sagaId: string; event: TrackedEvent; payload: Buffer | null }[];
  readonly notes: Note[];
  readonly offsets: Map<string, { topic: string; partition: number; next: number }>;
  /** Records that say nothing about any saga. A participant that needed one makes a dead letter of it. */
  unreadable: number;
}

export function batchOf(
  records: readonly IncomingRecord[],
  own: OwnTopics,
  tracked: ReadonlyMap<string, string>,
): Batch {
  const batch: Batch = { announcements: [], events: [], notes: [], offsets: new Map(), unreadable: 0 };
  const keep = <Item>(list: Item[], item: Item | undefined): void => {
    if (item) list.push(item);
    else batch.unreadable++;
  };
  for (const record of records) {
    const { topic, partition, offset } = record;
    batch.offsets.set(`${topic} ${partition}`, { topic, partition, next: offset + 1 });
    if (topic === own.declarations) keep(batch.announcements, announcementIn(record));
    else if (topic === own.journal) keep(batch.notes, noteIn(record));
    else keep(batch.events, eventIn(record, tracked.get(topic) ?? topic));
  }
  return batch;
}

function announcementIn({ value }: IncomingRecord): Announcement | undefined {
  const announcement = ownTopics.declarations.parse(value);
  return announcement && cleaned({ ...announcement, schemas: {} });
}

function noteIn({ value }: IncomingRecord): Note | undefined {
  const note = ownTopics.journal.parse(value);
  return note && cleaned(note);
}

function eventIn(record: IncomingRecord, type: string): Batch['events'][number] | undefined {
  const { sagaId, ...envelope } = readEnvelope(record, type);
  if (sagaId === null) return undefined;
  const { topic, partition, offset, value } = record;
  const bytes = value?.length ?? 0;
  const event = { ...envelope, record: { topic, partition, offset, bytes } };
  return { sagaId, event, payload: bytes > MAX_PAYLOAD_BYTES ? null : framed(record) };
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
