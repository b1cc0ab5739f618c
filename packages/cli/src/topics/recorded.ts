import type { IncomingRecord } from '@quadrille/core';
import { ownTopics, readEnvelope } from '@quadrille/core/internal/wire';
import type { System } from './connect.ts';

/** A record with its headers read. The `type` of a journal note is the journal's name. */
export type Recorded = ReturnType<typeof readEnvelope> & { readonly record: IncomingRecord };

export function recorded(record: IncomingRecord, type: string): Recorded {
  return Object.assign(readEnvelope(record, type), { record });
}

export function recordedIn({ topology, journalTopic }: System, record: IncomingRecord): Recorded {
  const { topic } = record;
  return recorded(
    record,
    topic === journalTopic ? ownTopics.journal.name : (topology.eventOfTopic.get(topic) ?? topic),
  );
}

export function isNote({ type }: Recorded): boolean {
  return type === ownTopics.journal.name;
}
