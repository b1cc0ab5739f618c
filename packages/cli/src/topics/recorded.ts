import {
  type Envelope,
  envelopeOf,
  type IncomingRecord,
  JOURNAL_TOPIC,
  sagaIdOf,
} from '@quadrille/core/internal';
import type { System } from './connect.ts';

/** A record with its headers read. The `type` of a journal note is the journal's name. */
export interface Recorded extends Envelope {
  /** Null when the record has no usable key. */
  readonly sagaId: string | null;
  readonly record: IncomingRecord;
}

export function recorded(record: IncomingRecord, type: string): Recorded {
  const key = sagaIdOf(record);
  return Object.assign(envelopeOf(record, type), { sagaId: typeof key === 'string' ? key : null, record });
}

export function recordedIn({ topology, journalTopic }: System, record: IncomingRecord): Recorded {
  const { topic } = record;
  return recorded(
    record,
    topic === journalTopic ? JOURNAL_TOPIC : (topology.eventOfTopic.get(topic) ?? topic),
  );
}

export function isNote({ type }: Recorded): boolean {
  return type === JOURNAL_TOPIC;
}
