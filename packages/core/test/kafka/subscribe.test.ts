import { expect, test } from 'vitest';
import type { Delivery } from '../../src/transport/transport.ts';
import { committed, eventually, member, numbered, range, sorted } from '../transport-conformance.ts';
import { kafkaHarness, otherClient } from './harness.ts';

const SHORT_SESSION = { sessionTimeout: '2s' } as const;

test('names a missing topic, reads the others, and picks it up once it exists', async () => {
  const kafka = kafkaHarness(SHORT_SESSION);
  const [present, missing] = [await kafka.topic(1), kafka.topicName()];
  await kafka.transport.send(present, numbered(1));
  const reader = member(kafka.transport, { group: kafka.group(), topics: [present, missing], settle: true });
  await reader.received(1);
  await eventually(() =>
    expect(reader.subscription.problem()).toMatch(new RegExp(`${missing}.*quadrille provision`)),
  );

  await kafka.admin.createTopics([{ topic: missing, partitions: 2 }]);
  await kafka.transport.send(missing, numbered(4, { first: 1 }));
  await reader.received(5);
  await reader.joined();
});

test('assigns a topic that only the newer member of a rolling deploy knows', async () => {
  const kafka = kafkaHarness(SHORT_SESSION);
  const [known, added, group] = [await kafka.topic(2), await kafka.topic(2), kafka.group()];
  await kafka.transport.send(added, numbered(10));
  await member(kafka.transport, { group, topics: [known] }).joined();
  const newer = member(kafka.transport, { group, topics: [known, added] });
  await newer.received(10);
  expect(sorted(newer.numbers())).toEqual(range(10));
});

test('a small topic has its turn while another has a backlog', async () => {
  const kafka = kafkaHarness();
  const [busy, quiet] = [await kafka.topic(3), await kafka.topic(1)];
  await kafka.transport.send(
    busy,
    numbered(6000).map((record) => ({ ...record, value: Buffer.alloc(1000) })),
  );
  const deliveries: Delivery[] = [];
  let settling = false;
  kafka.transport.subscribe({
    group: kafka.group(),
    topics: [busy, quiet],
    maxUnsettled: 50,
    onDeliveries(some) {
      deliveries.push(...some);
      if (settling) for (const delivery of some) delivery.settle();
    },
  });
  // Topics are fetched apart, so the backlog is held until the small one has its record too.
  await eventually(() => expect(deliveries).toHaveLength(50));
  await kafka.transport.send(quiet, numbered(1));
  settling = true;
  for (const delivery of deliveries.slice()) delivery.settle();
  await eventually(() => expect(deliveries).toHaveLength(6001));
  const early = deliveries.slice(0, 3000).map(({ record }) => `${record.topic} ${record.partition}`);
  expect(new Set(early).size).toBe(4);
});

test('delivers again what a throwing subscriber was given', async () => {
  const kafka = kafkaHarness();
  const [topic, group] = [await kafka.topic(1), kafka.group()];
  await kafka.transport.send(topic, numbered(3));
  const calls: (readonly Delivery[])[] = [];
  kafka.transport.subscribe({
    group,
    topics: [topic],
    onDeliveries(deliveries) {
      if (calls.push(deliveries) === 1) throw new TypeError('a bug');
      for (const delivery of deliveries) delivery.settle();
    },
  });
  await eventually(async () => expect(await committed(kafka.transport, topic, group)).toEqual([3]));
  expect(calls.map((deliveries) => deliveries.map(({ revoked }) => revoked))).toEqual([
    [true, true, true],
    [false, false, false],
  ]);
});

test('goes to the start, not the end, when retention has taken its offset', async () => {
  const kafka = kafkaHarness();
  const [topic, group] = [await kafka.topic(1), kafka.group()];
  await kafka.transport.send(topic, numbered(6));
  await kafka.admin.setGroupOffsets(group, [{ topic, partition: 0, offset: 1 }]);
  const other = await otherClient().admin();
  await other.fetchTopicOffsets(topic);
  await other.deleteTopicRecords({ topic, partitions: [{ partition: 0, offset: '4' }] });
  const reader = member(kafka.transport, { group, topics: [topic] });
  await reader.received(2);
  expect(reader.numbers()).toEqual([4, 5]);
  expect(kafka.logged).toContainEqual(expect.objectContaining({ level: 40, offset: 1, start: 4 }));
});

test('outlives an outage, says what is wrong, and logs it once', async () => {
  const kafka = kafkaHarness();
  const { proxy, transport } = await kafka.proxied();
  const [topic, group] = [await kafka.topic(1), kafka.group()];
  proxy.cut();
  const reader = member(transport, { group, topics: [topic], settle: true });
  for (const count of [1, 2]) {
    proxy.cut();
    const attempts = proxy.accepted;
    await kafka.transport.send(topic, numbered(1, { first: count }));
    await eventually(() => expect(proxy.accepted).toBeGreaterThan(attempts + 4));
    expect(reader.subscription.problem()).toMatch(/Kafka at .* is unavailable/);
    proxy.restore();
    await reader.received(count);
    await reader.joined();
  }
  await eventually(async () => expect(await committed(kafka.transport, topic, group)).toEqual([2]));
  expect(kafka.logged.filter(({ level }) => level >= 40)).toHaveLength(1);
});

test('a member cut off past its session revokes its work, and does not rewind its successor', async () => {
  const kafka = kafkaHarness(SHORT_SESSION);
  const { proxy, transport } = await kafka.proxied();
  const [topic, group] = [await kafka.topic(1), kafka.group()];
  await kafka.transport.send(topic, numbered(5));
  const stale = member(transport, { group, topics: [topic] });
  await stale.received(5);
  proxy.cut();
  stale.deliveries[0]!.settle();

  const successor = member(kafka.transport, { group, topics: [topic], settle: true });
  await successor.received(5);
  await successor.subscription.close();
  await eventually(() => expect(stale.deliveries[1]!.revoked).toBe(true));
  stale.deliveries[1]!.settle();
  proxy.restore();
  await stale.joined();
  await stale.subscription.close();
  expect(await committed(kafka.transport, topic, group)).toEqual([5]);
  expect(stale.deliveries).toHaveLength(5);
});

test('starts again on a topic that is deleted and created again', async () => {
  const kafka = kafkaHarness();
  const { proxy, transport } = await kafka.proxied();
  const topic = await kafka.topic(1);
  await kafka.transport.send(topic, numbered(2));
  const reader = member(transport, { group: kafka.group(), topics: [topic], settle: true });
  await reader.received(2);
  await kafka.admin.deleteTopics([topic]);
  await eventually(() => expect(reader.subscription.problem()).toContain(`no topic "${topic}"`));

  // By the time the member looks again, its old offset is in range of the new log.
  proxy.cut();
  await kafka.admin.createTopics([{ topic, partitions: 1 }]);
  await kafka.transport.send(topic, numbered(4, { first: 2 }));
  proxy.restore();
  await reader.received(6);
  expect(reader.numbers()).toEqual(range(6));
});
