import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { partitionForKey } from '../src/kafka/produce/partitioner.ts';
import type {
  Delivery,
  IncomingRecord,
  OutgoingRecord,
  ReadOptions,
  SubscribeOptions,
  Transport,
} from '../src/transport/transport.ts';

/** What the suite needs of an implementation. It is made afresh for each test, and cleans up after it. */
export interface TransportUnderTest {
  readonly transport: Transport;
  /** Creates an empty topic. */
  topic(partitions: number): Promise<string>;
  /** Names a group that has never been used. */
  group(): string;
}

export function eventually(assertion: () => unknown, timeout = 20_000) {
  return vi.waitFor(assertion, { timeout, interval: 20 });
}

/** Records whose values count up from `first`. */
export function numbered(
  count: number,
  { first = 0, key = (n: number): string | null => `key-${n}` } = {},
): OutgoingRecord[] {
  return range(count, first).map((n) => ({ key: key(n), value: Buffer.from(String(n)), headers: {} }));
}

export const range = (count: number, first = 0) => Array.from({ length: count }, (_, n) => first + n);
export const numbersOf = (records: readonly IncomingRecord[]) =>
  records.map(({ value }) => Number(String(value)));
export const sorted = (numbers: readonly number[]) => numbers.toSorted((a, b) => a - b);

export async function readAll(transport: Transport, options: ReadOptions) {
  const records: IncomingRecord[] = [];
  for await (const batch of transport.read(options)) records.push(...batch);
  return records;
}

export async function committed(transport: Transport, topic: string, group: string) {
  return (await transport.offsets([topic], group)).map((offsets) => offsets.committed);
}

/** Subscribes until the test ends, and keeps what arrives. It settles only if told to. */
export function member(
  transport: Transport,
  options: Omit<SubscribeOptions, 'onDeliveries'> & { settle?: boolean },
) {
  const deliveries: Delivery[] = [];
  const subscription = transport.subscribe({
    ...options,
    onDeliveries(arrived) {
      deliveries.push(...arrived);
      if (options.settle) for (const delivery of arrived) delivery.settle();
    },
  });
  onTestFinished(() => subscription.close());
  return {
    subscription,
    deliveries,
    numbers: () => numbersOf(deliveries.map(({ record }) => record)),
    joined: () => eventually(() => expect(subscription.problem()).toBeUndefined()),
    received: (count: number) => eventually(() => expect(deliveries.length).toBe(count)),
  };
}

/** What every `Transport` must do. */
export function transportConformance(create: () => TransportUnderTest | Promise<TransportUnderTest>) {
  async function setUp(partitions: number, records: readonly OutgoingRecord[] = []) {
    const subject = await create();
    const topic = await subject.topic(partitions);
    await subject.transport.send(topic, records);
    return { subject, transport: subject.transport, topic, topics: [topic], group: subject.group() };
  }

  describe('send', () => {
    test('keeps keys, values and headers byte for byte, and tells null from empty', async () => {
      const bytes = Buffer.from([0, 255, 128]);
      const empty = Buffer.alloc(0);
      const { transport, topic, topics } = await setUp(1, [
        { key: 'clé-🗝', value: bytes, headers: { text: 'naïve', bytes, empty: '' } },
        { key: null, value: null, headers: {} },
        { key: empty, value: empty, headers: {} },
      ]);
      const stored = { topic, partition: 0, timestamp: expect.any(Number) };
      expect(await readAll(transport, { topics })).toEqual([
        {
          ...stored,
          offset: 0,
          key: Buffer.from('clé-🗝'),
          value: bytes,
          headers: { text: Buffer.from('naïve'), bytes, empty },
        },
        { ...stored, offset: 1, key: null, value: null, headers: {} },
        { ...stored, offset: 2, key: empty, value: empty, headers: {} },
      ]);
    });

    test('partitions by murmur2', async () => {
      const { transport, topics } = await setUp(3, numbered(30));
      const records = await readAll(transport, { topics });
      expect(sorted(numbersOf(records))).toEqual(range(30));
      for (const { key, partition } of records) expect(partition).toBe(partitionForKey(key!, 3));
    });

    test('keeps the order of sends that overlap', async () => {
      const { transport, topic, topics } = await setUp(2);
      await Promise.all(
        range(50).map((n) => transport.send(topic, numbered(4, { first: n * 4, key: () => 'one' }))),
      );
      expect(numbersOf(await readAll(transport, { topics }))).toEqual(range(200));
    });

    test('rejects a missing topic, naming it', async () => {
      const { transport, topic } = await setUp(1);
      await expect(transport.send(`${topic}-missing`, numbered(1))).rejects.toThrow(`${topic}-missing`);
    });
  });

  describe('subscribe', () => {
    test('starts a new group at the beginning, and goes on to new records, in order', async () => {
      const { transport, topic, topics, group } = await setUp(1, numbered(5));
      const reader = member(transport, { group, topics });
      await reader.received(5);
      await transport.send(topic, numbered(5, { first: 5 }));
      await reader.received(10);
      expect(reader.numbers()).toEqual(range(10));
      expect(reader.subscription.problem()).toBeUndefined();
    });

    test('commits up to the first unsettled record, and the next member starts there', async () => {
      const { transport, topic, topics, group } = await setUp(1, numbered(6));
      const first = member(transport, { group, topics });
      await first.received(6);
      for (const index of [5, 1, 0, 4, 1]) first.deliveries[index]!.settle();
      await eventually(async () => expect(await committed(transport, topic, group)).toEqual([2]));
      expect(first.subscription.lag().get(topic)).toBe(2);
      first.deliveries[2]!.settle();
      await first.subscription.close();
      expect(await committed(transport, topic, group)).toEqual([3]);

      const second = member(transport, { group, topics });
      await second.received(3);
      expect(second.numbers()).toEqual([3, 4, 5]);
    });

    test('gives every group every record', async () => {
      const { subject, transport, topics, group } = await setUp(2, numbered(8));
      for (const name of [group, subject.group()]) {
        const reader = member(transport, { group: name, topics, settle: true });
        await reader.received(8);
        expect(sorted(reader.numbers())).toEqual(range(8));
      }
    });

    test('stops at maxUnsettled, and goes on as records settle', async () => {
      const { transport, topic, topics, group } = await setUp(1, numbered(30));
      const reader = member(transport, { group, topics, maxUnsettled: 10 });
      await reader.received(10);
      expect(reader.subscription.lag().get(topic)).toBe(30);
      // The first stays unsettled, and holds up nothing.
      for (const delivery of reader.deliveries.slice(1)) delivery.settle();
      await reader.received(19);
      expect(reader.numbers()).toEqual(range(19));
    });

    test('delivers nothing after pause, and still commits', async () => {
      const { transport, topic, topics, group } = await setUp(1, numbered(2));
      const reader = member(transport, { group, topics });
      await reader.received(2);
      reader.subscription.pause();
      await transport.send(topic, numbered(2, { first: 2 }));
      for (const delivery of reader.deliveries) delivery.settle();
      await eventually(async () => expect(await committed(transport, topic, group)).toEqual([2]));
      expect(reader.deliveries.map(({ revoked }) => revoked)).toEqual([false, false]);
    });

    test('revokes what goes to another member, and never commits it', async () => {
      const { transport, topic, topics, group } = await setUp(2, numbered(20));
      const first = member(transport, { group, topics });
      await first.received(20);
      const second = member(transport, { group, topics });
      const revoked = () =>
        numbersOf(first.deliveries.filter((delivery) => delivery.revoked).map(({ record }) => record));
      await eventually(() => {
        expect(second.deliveries.length).toBeGreaterThan(0);
        expect(revoked()).toEqual(second.numbers());
      });
      const lost = second.deliveries[0]!.record.partition;
      for (const delivery of first.deliveries) delivery.settle();
      await first.subscription.close();
      const offsets = await committed(transport, topic, group);
      expect(offsets[lost]).toBeUndefined();
      expect(offsets[1 - lost]).toBe(20 - revoked().length);
    });
  });

  describe('read', () => {
    test('ends at once on an empty topic', async () => {
      const { transport, topics } = await setUp(2);
      expect(await readAll(transport, { topics })).toEqual([]);
    });

    test('gives batches of one partition, and stops at what was last when it began', async () => {
      const { transport, topic, topics } = await setUp(3, numbered(30));
      const records: IncomingRecord[] = [];
      for await (const batch of transport.read({ topics })) {
        expect(new Set(batch.map(({ partition }) => partition)).size).toBe(1);
        records.push(...batch);
        await transport.send(topic, numbered(10, { first: 100 }));
      }
      expect(sorted(numbersOf(records))).toEqual(range(30));
    });

    test('narrows to a partition, a key or given offsets', async () => {
      const { transport, topics } = await setUp(2, numbered(20, { key: (n) => `key-${n % 5}` }));
      const all = await readAll(transport, { topics });
      const inSecond = all.filter(({ partition }) => partition === 1);
      expect(inSecond.length).toBeGreaterThan(2);
      expect(await readAll(transport, { topics, partition: 1 })).toEqual(inSecond);
      expect(numbersOf(await readAll(transport, { topics, key: 'key-3' }))).toEqual([3, 8, 13, 18]);
      const later = await readAll(transport, {
        topics,
        from: (_, partition) => (partition === 1 ? 2 : undefined),
      });
      expect(sorted(numbersOf(later))).toEqual(
        sorted(numbersOf(all.filter((r) => r.partition === 0 || r.offset >= 2))),
      );
    });

    test('starts at a time, or at the end', async () => {
      const { transport, topics } = await setUp(1, numbered(3));
      const all = await readAll(transport, { topics });
      expect(await readAll(transport, { topics, from: { timestamp: all[0]!.timestamp } })).toEqual(all);
      expect(await readAll(transport, { topics, from: { timestamp: all[2]!.timestamp + 1 } })).toEqual([]);
      expect(await readAll(transport, { topics, from: 'end' })).toEqual([]);
    });

    test('follows until its signal aborts', async () => {
      const { transport, topic, topics } = await setUp(1, numbered(1));
      const stop = new AbortController();
      const seen: number[] = [];
      const following = (async () => {
        for await (const batch of transport.read({ topics, follow: true, signal: stop.signal }))
          seen.push(...numbersOf(batch));
      })();
      await eventually(() => expect(seen).toEqual([0]));
      await transport.send(topic, numbered(1, { first: 1 }));
      await eventually(() => expect(seen).toEqual([0, 1]));
      stop.abort();
      await following;
    });
  });

  describe('offsets', () => {
    test('gives the start and end of each partition, and no commit for a new group', async () => {
      const { transport, topic, topics, group } = await setUp(2, numbered(3, { key: () => 'one' }));
      const expected = [0, 1].map((partition) => ({
        topic,
        partition,
        start: 0,
        end: partition === partitionForKey('one', 2) ? 3 : 0,
      }));
      expect(await transport.offsets(topics)).toEqual(expected);
      expect(await transport.offsets(topics, group)).toEqual(expected);
    });
  });
}
