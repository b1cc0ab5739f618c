import type { SchemaRegistry } from '@quadrille/core/internal/cluster';
import { UsageError } from '../terminal/errors.ts';
import type { System } from '../topics/connect.ts';
import { isNote, type Recorded } from '../topics/recorded.ts';

/** Which records to replay. Times are the records' Kafka timestamps. */
export interface Selection {
  readonly saga?: readonly string[];
  /** Names of events or of topics. */
  readonly topic?: readonly string[];
  readonly since?: number;
  /** Exclusive. */
  readonly until?: number;
  readonly partition?: number;
  readonly fromOffset?: number;
  /** Inclusive. */
  readonly toOffset?: number;
  /** Read journal notes too. */
  readonly notes?: boolean;
}

/** Kafka or an exported file. Reading it twice gives the same records. */
export interface Source {
  readonly registry: SchemaRegistry;
  /** Events come in causal order. */
  read(selection: Selection): AsyncIterable<Recorded>;
}

export function selectionOf({
  saga,
  topic,
  since,
  until,
  partition,
  fromOffset,
  toOffset,
}: Selection): Selection {
  if ((fromOffset ?? toOffset) !== undefined && (topic?.length !== 1 || partition === undefined)) {
    throw new UsageError('An offset belongs to one partition. Add one --topic and a --partition.');
  }
  if ((since ?? 0) >= (until ?? Infinity)) throw new UsageError('--since must be before --until.');
  if ((fromOffset ?? 0) > (toOffset ?? Infinity))
    throw new UsageError('--from-offset must not be past --to-offset.');
  return { saga, topic, since, until, partition, fromOffset, toOffset };
}

export function isEverything(selection: Selection): boolean {
  return Object.values(selection).every((value) => value === undefined);
}

export function selects(selection: Selection, entry: Recorded): boolean {
  const { saga, topic, since = -Infinity, until = Infinity, fromOffset = 0, toOffset = Infinity } = selection;
  const { record, sagaId, type } = entry;
  return (
    (selection.notes === true || !isNote(entry)) &&
    (!saga || (sagaId !== null && saga.includes(sagaId))) &&
    (!topic || topic.includes(type) || topic.includes(record.topic)) &&
    record.partition === (selection.partition ?? record.partition) &&
    record.timestamp >= since &&
    record.timestamp < until &&
    record.offset >= fromOffset &&
    record.offset <= toOffset
  );
}

export function topicsNamed({ eventTopics, topology }: System, names: readonly string[]): string[] {
  const topics = names.map((name) => {
    const topic = eventTopics.find((each) => each === name || topology.eventOfTopic.get(each) === name);
    if (topic) return topic;
    const known = eventTopics.map((each) => topology.eventOfTopic.get(each)).join(', ');
    throw new UsageError(`No participant uses an event or topic named "${name}". There are: ${known}.`);
  });
  return [...new Set(topics)];
}
