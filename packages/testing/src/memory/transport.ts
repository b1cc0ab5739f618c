import { once } from 'node:events';
import type { IncomingRecord } from '@quadrille/core';
import type { Transport } from '@quadrille/core/internal/cluster';
import type { MemoryLog, Partition } from './log.ts';
import { MemorySubscription } from './subscription.ts';

type ReadOptions = Parameters<Transport['read']>[0];

/** One client of a log in memory. It has no timers, so a simulation decides when everything happens. */
export function memoryTransport(log: MemoryLog): Transport {
  const subscriptions: MemorySubscription[] = [];
  const closing = new AbortController();
  return {
    send: async (topic, records) => log.append(topic, records),
    subscribe(options) {
      const subscription = new MemorySubscription(log, options);
      subscriptions.push(subscription);
      return subscription;
    },
    read: (options) =>
      read(log, options, AbortSignal.any([closing.signal, options.signal ?? closing.signal])),
    offsets: async (topics, group) =>
      topics
        .flatMap((topic) => log.partitionsOf(topic))
        .map(({ topic, partition, records, committed }) => ({
          topic,
          partition,
          start: 0,
          end: records.length,
          committed: group === undefined ? undefined : committed.get(group),
        })),
    async close() {
      closing.abort();
      await Promise.all(subscriptions.map((subscription) => subscription.close()));
    },
  };
}

async function* read(
  log: MemoryLog,
  { topics, partition: only, key, from, follow }: ReadOptions,
  signal: AbortSignal,
): AsyncIterable<readonly IncomingRecord[]> {
  const cursors = topics
    .flatMap((topic) => log.partitionsOf(topic))
    .filter(({ partition }) => only === undefined || partition === only)
    .map((partition) => ({
      records: partition.records,
      next: startOf(partition, from),
      end: follow ? Infinity : partition.records.length,
    }));
  while (!signal.aborted) {
    const cursor = cursors.find(({ records, next, end }) => next < Math.min(end, records.length));
    if (cursor) {
      const batch = cursor.records.slice(cursor.next, cursor.end);
      cursor.next += batch.length;
      const wanted = batch.filter((record) => key === undefined || record.key?.equals(Buffer.from(key)));
      if (wanted.length > 0) yield wanted;
    } else if (follow) await once(log, 'change', { signal }).catch(() => {});
    else return;
  }
}

function startOf({ topic, partition, records }: Partition, from: ReadOptions['from']): number {
  if (from === undefined) return 0;
  if (from === 'end') return records.length;
  if (typeof from === 'function') return from(topic, partition) ?? 0;
  return records.find(({ timestamp }) => timestamp >= from.timestamp)?.offset ?? records.length;
}
