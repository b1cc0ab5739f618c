import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Unavailable } from '../../src/errors.ts';
import { committed, eventually, member, numbered, numbersOf, readAll } from '../transport-conformance.ts';
import { kafkaHarness, stack } from './harness.ts';

describe('connections', () => {
  test.each(['plain', 'scram-sha-256', 'scram-sha-512'] as const)(
    'use TLS and SASL %s',
    async (mechanism) => {
      const kafka = kafkaHarness();
      const secure = await stack.secureKafka();
      const transport = kafka.connect({ ...secure, sasl: { ...secure.sasl!, mechanism } });
      const topic = await kafka.topic(1);
      await transport.send(topic, numbered(2));
      const reader = member(transport, { group: kafka.group(), topics: [topic] });
      await reader.received(2);
      expect(reader.numbers()).toEqual([0, 1]);
    },
  );

  test('name a wrong password and an untrusted certificate', async () => {
    const kafka = kafkaHarness();
    const secure = await stack.secureKafka();
    const wrong = kafka.connect({ ...secure, sasl: { ...secure.sasl!, password: 'wrong' } });
    await expect(wrong.offsets(['any'])).rejects.toThrow(/authentication failed/i);
    await expect(kafka.connect({ ...secure, tls: true }).offsets(['any'])).rejects.toThrow(/certificate/);
  });

  test('try the next broker, and forgive stray spaces', async () => {
    const kafka = kafkaHarness();
    const { proxy } = await kafka.proxied();
    proxy.cut();
    const transport = kafka.connect({
      brokers: [`${proxy.host}:${proxy.port}`, ` ${stack.kafka.brokers[0]} `],
    });
    expect(await transport.offsets([await kafka.topic(1)])).toHaveLength(1);
    expect(() => kafka.connect({ brokers: ['kafka'] })).toThrow(
      '"kafka" is not the address of a Kafka broker',
    );
  });

  test('do not spin when idle', async () => {
    const kafka = kafkaHarness();
    await kafka.transport.send(await kafka.topic(1), numbered(1));
    const timers = vi.spyOn(globalThis, 'setTimeout');
    onTestFinished(() => timers.mockRestore());
    await sleep(200);
    expect(timers.mock.calls.length).toBeLessThan(5);
  });

  test('work from the built package, and let the process end', async () => {
    const kafka = kafkaHarness();
    const [topic, group] = [await kafka.topic(1, { 'compression.type': 'lz4' }), kafka.group()];
    const script = `
      import { pino } from 'pino';
      import { kafkaTransport } from './dist/kafka/transport.js';
      const { kafka, topic, group } = JSON.parse(process.argv[1]);
      const transport = kafkaTransport(kafka, pino({ level: 'silent' }));
      await transport.send(topic, [{ key: 'key', value: null, headers: {} }]);
      const [delivery] = await new Promise((onDeliveries) => transport.subscribe({ group, topics: [topic], onDeliveries }));
      delivery.settle();
      await transport.close();`;
    const { stderr } = await promisify(execFile)(
      process.execPath,
      ['--input-type=module', '-e', script, JSON.stringify({ kafka: stack.kafka, topic, group })],
      { cwd: new URL('../..', import.meta.url), timeout: 30_000 },
    );
    expect(stderr).toBe('');
    expect(await committed(kafka.transport, topic, group)).toEqual([1]);
  });
});

describe('read', () => {
  test('fetches no further ahead than one response', async () => {
    const kafka = kafkaHarness();
    const { proxy, transport } = await kafka.proxied();
    const topic = await kafka.topic(2);
    await kafka.transport.send(
      topic,
      numbered(4000).map((record) => ({ ...record, value: Buffer.alloc(1000) })),
    );
    let taken = 0;
    for await (const batch of transport.read({ topics: [topic] })) {
      taken += batch.length;
      await kafka.transport.offsets([topic]);
      expect(proxy.traffic.toClient).toBeLessThan(taken * 1200 + 500_000);
    }
    expect(taken).toBe(4000);
  });

  test('throws for a missing topic, in an outage, and when the transport closes under it', async () => {
    const kafka = kafkaHarness();
    const { proxy, transport } = await kafka.proxied();
    const topics = [await kafka.topic(1)];
    await expect(readAll(transport, { topics: [kafka.topicName()], follow: true })).rejects.toMatchObject({
      code: 'NOT_PROVISIONED',
    });
    proxy.cut();
    await expect(readAll(transport, { topics })).rejects.toThrow(Unavailable);
    proxy.blackHole();
    const [result] = await Promise.allSettled([readAll(transport, { topics }), transport.close()]);
    expect(result).toMatchObject({
      reason: { message: expect.stringContaining('closed before the read had ended') },
    });
  });

  test('follows through outages, from before its first record', async () => {
    const kafka = kafkaHarness();
    const { proxy, transport } = await kafka.proxied();
    const topic = await kafka.topic(1);
    const follower = transport.read({ topics: [topic], follow: true })[Symbol.asyncIterator]();
    for (const n of [0, 1]) {
      proxy.cut();
      const attempts = proxy.accepted;
      const next = follower.next();
      await kafka.transport.send(topic, numbered(1, { first: n }));
      await eventually(() => expect(proxy.accepted).toBeGreaterThan(attempts + 1));
      proxy.restore();
      expect(numbersOf((await next).value)).toEqual([n]);
    }
  });
});

describe('admin', () => {
  test('creates a topic once, describes it, and explains a refusal', async () => {
    const { admin, topic: create, topicName } = kafkaHarness();
    const topic = await create(3, { 'retention.ms': '-1' });
    await admin.createTopics([{ topic, partitions: 5 }]);
    expect(await admin.listTopics()).toContain(topic);
    expect(await admin.describeTopics([topicName(), topic])).toMatchObject([
      {
        topic,
        partitions: 3,
        replicationFactor: 1,
        config: { 'retention.ms': '-1', 'cleanup.policy': 'delete' },
      },
    ]);
    await expect(
      admin.createTopics([{ topic: topicName(), partitions: 1, replicationFactor: 99 }]),
    ).rejects.toThrow(/would not create the topic.*replication factor/i);
  });

  test('rewinds and deletes a group only once it has stopped', async () => {
    const kafka = kafkaHarness();
    const [topic, group] = [await kafka.topic(1), kafka.group()];
    await kafka.transport.send(topic, numbered(3));
    const reader = member(kafka.transport, { group, topics: [topic], settle: true });
    await reader.received(3);
    const rewind = () => kafka.admin.setGroupOffsets(group, [{ topic, partition: 0, offset: 1 }]);
    await expect(rewind()).rejects.toThrow('still has members');
    await reader.subscription.close();
    await rewind();
    expect(await committed(kafka.transport, topic, group)).toEqual([1]);
    await kafka.admin.deleteGroups([group, kafka.group()]);
    expect(await committed(kafka.transport, topic, group)).toEqual([undefined]);
  });
});
