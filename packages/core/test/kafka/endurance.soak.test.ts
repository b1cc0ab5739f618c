import { setTimeout as sleep } from 'node:timers/promises';
import v8 from 'node:v8';
import vm from 'node:vm';
import kafkajs from 'kafkajs';
import { expect, test } from 'vitest';
import type { Delivery } from '../../src/transport/transport.ts';
import {
  committed,
  eventually,
  member,
  numbered,
  numbersOf,
  range,
  readAll,
} from '../transport-conformance.ts';
import { kafkaHarness, otherClient } from './harness.ts';

test('keeps its partitions while records stay unsettled for several sessions, and keeps its lag true', async () => {
  const kafka = kafkaHarness({ sessionTimeout: '2s' });
  const [topic, group] = [await kafka.topic(1), kafka.group()];
  await kafka.transport.send(topic, numbered(4));
  const reader = member(kafka.transport, { group, topics: [topic], maxUnsettled: 2 });
  await reader.received(2);
  await kafka.transport.send(topic, numbered(6, { first: 4 }));
  await sleep(6000);
  expect(reader.deliveries.map(({ revoked }) => revoked)).toEqual([false, false]);
  await eventually(() => expect(reader.subscription.lag().get(topic)).toBe(10));
  reader.deliveries[0]!.settle();
  await eventually(async () => expect(await committed(kafka.transport, topic, group)).toEqual([1]));
});

test('stops at 32 MiB of unsettled records', async () => {
  const kafka = kafkaHarness();
  const [topic, group] = [await kafka.topic(1), kafka.group()];
  await kafka.transport.send(
    topic,
    numbered(70).map((record) => ({ ...record, value: Buffer.alloc(2 ** 19) })),
  );
  const reader = member(kafka.transport, { group, topics: [topic] });
  await reader.received(64);
  reader.deliveries[0]!.settle();
  await eventually(async () => expect(await committed(kafka.transport, topic, group)).toEqual([1]));
  expect(reader.deliveries).toHaveLength(65);
});

test('holds no memory for a million records that settle behind a few that do not', async () => {
  v8.setFlagsFromString('--expose-gc');
  const collect: () => void = vm.runInNewContext('gc');
  function used() {
    collect();
    collect();
    return process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
  }
  const kafka = kafkaHarness();
  const [topic, group] = [await kafka.topic(1), kafka.group()];
  const records = numbered(10_000).map((record) => ({ ...record, value: Buffer.alloc(50) }));
  for (let round = 0; round < 100; round++) await kafka.transport.send(topic, records);

  const before = used();
  const held: Delivery[] = [];
  let seen = 0;
  kafka.transport.subscribe({
    group,
    topics: [topic],
    onDeliveries(deliveries) {
      for (const delivery of deliveries) {
        if (seen++ % 2000 === 0) held.push(delivery);
        else delivery.settle();
      }
    },
  });
  await eventually(() => expect(seen).toBe(1_000_000), 50_000);
  expect(used() - before).toBeLessThan(15 * 2 ** 20);
  for (const delivery of held) delivery.settle();
  await eventually(async () => expect(await committed(kafka.transport, topic, group)).toEqual([1_000_000]));
}, 120_000);

test('reads and commits across the gaps of a compacted topic', async () => {
  const kafka = kafkaHarness();
  const config = { 'cleanup.policy': 'compact', 'segment.ms': '1', 'min.cleanable.dirty.ratio': '0' };
  const [topic, group] = [await kafka.topic(1, config), kafka.group()];
  await kafka.transport.send(topic, numbered(100, { key: (n) => `key-${n % 2}` }));
  await sleep(10);
  await kafka.transport.send(topic, numbered(1, { first: 100 }));
  await eventually(async () => {
    await sleep(500);
    expect(numbersOf(await readAll(kafka.transport, { topics: [topic] }))).toEqual([98, 99, 100]);
  }, 50_000);
  const reader = member(kafka.transport, { group, topics: [topic], settle: true });
  await eventually(async () => expect(await committed(kafka.transport, topic, group)).toEqual([101]));
  expect(reader.numbers()).toEqual([98, 99, 100]);
});

test('picks up added partitions', async () => {
  const kafka = kafkaHarness();
  const [topic, group] = [await kafka.topic(1), kafka.group()];
  const reader = member(kafka.transport, { group, topics: [topic], settle: true });
  await reader.joined();
  await (await otherClient().admin()).createPartitions({ topicPartitions: [{ topic, count: 3 }] });
  await eventually(async () => expect(await kafka.transport.offsets([topic])).toHaveLength(3));
  await kafka.transport.send(topic, numbered(12));
  await reader.received(12);
});

test('gives up on a silent broker, closes in spite of it, and recovers from it', async () => {
  const kafka = kafkaHarness();
  const { proxy, transport } = await kafka.proxied();
  const topic = await kafka.topic(1);
  const [closing, staying] = range(2).map(() =>
    member(transport, { group: kafka.group(), topics: [topic], settle: true }),
  );
  await transport.send(topic, numbered(1));
  await Promise.all([closing!.received(1), staying!.received(1)]);

  proxy.blackHole();
  const sending = transport.send(topic, numbered(1));
  expect(
    await Promise.race([
      closing!.subscription.close().then(() => 'closed'),
      sending.catch(() => 'timed out'),
    ]),
  ).toBe('closed');
  await expect(sending).rejects.toThrow('no answer');
  expect(staying!.subscription.problem()).toContain('is unavailable');
  proxy.restore();
  await eventually(() => transport.send(topic, numbered(1, { first: 1 })), 30_000);
  await eventually(() => expect(staying!.numbers()).toContain(1), 30_000);
}, 120_000);

test('waits at a batch that it cannot read, names it, and goes on with other partitions', async () => {
  const kafka = kafkaHarness();
  const [topic, other, group] = [await kafka.topic(1), await kafka.topic(1), kafka.group()];
  await kafka.transport.send(topic, numbered(1));
  const messages = range(65).map(() => ({ value: Buffer.alloc(2 ** 20) }));
  await (
    await otherClient().producer()
  ).send({ topic, messages, compression: kafkajs.CompressionTypes.GZIP });
  await kafka.transport.send(topic, numbered(1, { first: 1 }));

  const complaint = `The batch at offset 1 of ${topic}[0] cannot be read`;
  const reader = member(kafka.transport, { group, topics: [topic, other], settle: true });
  await eventually(() => expect(reader.subscription.problem()).toContain(complaint));
  await kafka.transport.send(other, numbered(1, { first: 2 }));
  await reader.received(2);
  await reader.subscription.close();
  expect(reader.numbers()).toEqual([0, 2]);
  expect(await committed(kafka.transport, topic, group)).toEqual([1]);
  await expect(readAll(kafka.transport, { topics: [topic] })).rejects.toThrow(complaint);
});
