import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Handover } from '../../src/kafka/consume/handover.ts';
import { OwnedPartition } from '../../src/kafka/consume/owned-partition.ts';
import type { Delivery } from '../../src/transport/transport.ts';

test('topics take turns at the room that comes free, however long the first one’s backlog', async () => {
  const deliveries: Delivery[] = [];
  const handover = new Handover({
    group: 'group',
    topics: [],
    maxUnsettled: 1,
    onDeliveries: (some) => deliveries.push(...some),
  });
  function fetched(topic: string, count: number) {
    const cursor = new OwnedPartition({ topic, partition: 0 }, 0, (size) => handover.release(size));
    const record = { topic, partition: 0, timestamp: 0, key: null, value: null, headers: {} };
    const records = Array.from({ length: count }, (_, offset) => ({ ...record, offset }));
    return handover.take(
      [{ cursor, records, sizes: [], next: count, bytes: 0 }],
      new AbortController().signal,
    );
  }
  void Promise.all([fetched('a', 5), fetched('b', 2), fetched('c', 1)]);
  for (const delivery of deliveries) {
    delivery.settle();
    await setImmediate();
  }
  expect(deliveries.map(({ record }) => record.topic).join('')).toBe('aabcabaa');
});
