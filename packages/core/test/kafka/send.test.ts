import { expect, test } from 'vitest';
import { Unavailable } from '../../src/errors.ts';
import { eventually, numbered, numbersOf, range, readAll } from '../transport-conformance.ts';
import { kafkaHarness, stack } from './harness.ts';

const sized = (n: number, bytes: number) => ({
  key: 'one',
  value: Buffer.from(String(n).padEnd(bytes)),
  headers: {},
});

test('splits a send that is larger than a batch may be, in order', async () => {
  const kafka = kafkaHarness();
  for (const config of [undefined, { 'max.message.bytes': '30000' }]) {
    const topic = await kafka.topic(1, config);
    await kafka.transport.send(
      topic,
      range(120).map((n) => sized(n, 10_000)),
    );
    expect(numbersOf(await readAll(kafka.transport, { topics: [topic] }))).toEqual(range(120));
  }
});

test('a record that is too large fails its own send alone, and nothing overtakes it', async () => {
  const { transport, topic: create } = kafkaHarness();
  const topic = await create(1, { 'max.message.bytes': '1000' });
  const results = await Promise.allSettled([
    transport.send(topic, [sized(0, 10)]),
    transport.send(topic, [sized(1, 10), sized(2, 2000), sized(3, 10)]),
    transport.send(topic, [sized(4, 10)]),
  ]);
  expect(results).toMatchObject([
    { status: 'fulfilled' },
    {
      reason: { code: 'INVALID_EVENT', message: expect.stringMatching(/never accept.*max\.message\.bytes/) },
    },
    { status: 'fulfilled' },
  ]);
  expect(numbersOf(await readAll(transport, { topics: [topic] }))).toEqual([0, 1, 4]);
  await expect(transport.send(topic, [sized(5, 33 * 2 ** 20)])).rejects.toThrow(/never accept.*32 MiB/);
});

test('a compacted topic will never accept a record with no key', async () => {
  const kafka = kafkaHarness();
  const topic = await kafka.topic(1, { 'cleanup.policy': 'compact' });
  await expect(kafka.transport.send(topic, numbered(1, { key: () => null }))).rejects.toThrow(
    /never accept.*needs a key/,
  );
});

test('a deleted topic fails only its own sends, until it is created again', async () => {
  const { transport, admin, topic: create } = kafkaHarness();
  const [deleted, kept] = [await create(1), await create(1)];
  await transport.send(deleted, numbered(1));
  await admin.deleteTopics([deleted]);
  await eventually(() =>
    expect(transport.send(deleted, numbered(1))).rejects.toMatchObject({
      code: 'NOT_PROVISIONED',
      message: expect.stringContaining('quadrille provision'),
    }),
  );
  await transport.send(kept, numbered(1));
  expect(await admin.listTopics()).not.toContain(deleted);
  await admin.createTopics([{ topic: deleted, partitions: 2 }]);
  await transport.send(deleted, numbered(1, { first: 7 }));
  expect(numbersOf(await readAll(transport, { topics: [deleted] }))).toEqual([7]);
});

test('a topic that hangs does not delay another, and a lost answer loses no later record', async () => {
  const kafka = kafkaHarness();
  const { proxy, transport } = await kafka.proxied();
  const [slow, other] = [await kafka.topic(1), await kafka.topic(1)];
  await transport.send(slow, numbered(1));

  proxy.blackHole('replies');
  const before = proxy.withheld;
  let settled = false;
  const hanging = Promise.allSettled([
    transport.send(slow, numbered(1, { first: 1 })),
    transport.send(slow, numbered(1, { first: 2 })),
  ]);
  void hanging.then(() => (settled = true));
  await eventually(() => expect(proxy.withheld).toBeGreaterThan(before));
  proxy.restore();
  await transport.send(other, numbered(1));
  expect(settled).toBe(false);

  proxy.cut();
  expect(await hanging).toMatchObject([
    { reason: expect.any(Unavailable) },
    { reason: expect.any(Unavailable) },
  ]);
  await expect(transport.send(slow, numbered(1))).rejects.toThrow(
    `Kafka at ${stack.kafka.brokers[0]} is unavailable`,
  );
  proxy.restore();
  // An idempotent kafkajs producer would have this acknowledged as a duplicate of the unanswered one.
  await transport.send(slow, numbered(1, { first: 3 }));
  expect(numbersOf(await readAll(transport, { topics: [slow] }))).toEqual([0, 1, 3]);
});
