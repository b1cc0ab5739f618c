import type { IncomingRecord } from '@quadrille/core';
import type { PartitionOffsets, Transport } from '@quadrille/core/internal/cluster';
import { UsageError } from '../terminal/errors.ts';
import type { System } from '../topics/connect.ts';
import { type Recorded, recordedIn } from '../topics/recorded.ts';
import { inCausalOrder } from './causal-order.ts';
import { mergeByTime, type NextPage } from './merge.ts';
import { type Selection, selects, type Source, topicsNamed } from './selection.ts';

type ReadOptions = Parameters<Transport['read']>[0];

/** Shared among the partitions that are being merged. */
const RECORDS_IN_HAND = 50_000;
const SMALLEST_PAGE = 200;

/** The topics as they are now: what is written later, a redelivery included, is not part of it. */
export async function kafkaSource(system: System): Promise<Source> {
  const { transport, registry, topology, eventTopics, journalTopic } = system;
  const snapshot = await transport.offsets([...eventTopics, journalTopic]);

  async function* read(selection: Selection): AsyncGenerator<Recorded> {
    const { topic, partition, notes, saga } = selection;
    const topics = topic ? topicsNamed(system, topic) : [...eventTopics, ...(notes ? [journalTopic] : [])];
    const places = snapshot.filter(
      (place) => topics.includes(place.topic) && place.partition === (partition ?? place.partition),
    );
    if (partition !== undefined && places.length === 0) {
      throw new UsageError(`There is no partition ${partition}. Partitions count from 0.`);
    }
    const filled = places.filter(({ start, end }) => end > start);
    const pageSize = Math.max(SMALLEST_PAGE, RECORDS_IN_HAND / filled.length);
    const partitions = saga
      ? await pagesOfSagas(system, filled, saga)
      : filled.map((place) => pagesOf(system, place, selection, pageSize));
    for await (const record of mergeByTime(partitions)) {
      const entry = recordedIn(system, record);
      if (selects(selection, entry)) yield entry;
    }
  }
  return { registry, read: (selection) => inCausalOrder(read(selection), topology) };
}

/** Each page is a read of its own, so that no connection stays open for a partition that waits its turn. */
function pagesOf(
  { transport }: System,
  { topic, partition, start, end }: PartitionOffsets,
  { since, fromOffset, toOffset = Infinity }: Selection,
  pageSize: number,
): NextPage {
  const stopAt = Math.min(end, toOffset + 1);
  let position = fromOffset ?? start;
  let from: ReadOptions['from'] =
    since !== undefined && fromOffset === undefined ? { timestamp: Math.max(0, since) } : () => position;
  return async () => {
    if (position >= stopAt) return [];
    for await (const batch of transport.read({ topics: [topic], partition, from })) {
      const page = batch.slice(0, pageSize).filter(({ offset }) => offset < stopAt);
      position = (page.at(-1)?.offset ?? stopAt) + 1;
      from = () => position;
      return page;
    }
    return [];
  };
}

/** A saga is in one partition of each topic, and only its own records are kept. */
async function pagesOfSagas(
  { transport }: System,
  places: readonly PartitionOffsets[],
  sagaIds: readonly string[],
): Promise<NextPage[]> {
  const topics = [...new Set(places.map(({ topic }) => topic))];
  const found: IncomingRecord[] = [];
  for (const key of topics.length > 0 ? sagaIds : []) {
    for await (const batch of transport.read({ topics, key })) for (const record of batch) found.push(record);
  }
  return places.map(({ topic, partition, end }) => {
    const page = found
      .filter((record) => record.topic === topic && record.partition === partition && record.offset < end)
      .toSorted((a, b) => a.offset - b.offset);
    return () => Promise.resolve(page.splice(0));
  });
}
