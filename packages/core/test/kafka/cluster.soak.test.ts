import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Unavailable } from '../../src/errors.ts';
import { kafkaAdmin } from '../../src/kafka/admin.ts';
import { Brokers } from '../../src/kafka/client/brokers.ts';
import { kafkaTransport } from '../../src/kafka/transport.ts';
import { numbered, numbersOf, range, sorted } from '../transport-conformance.ts';
import { threeBrokers } from './three-brokers.ts';

const TOPICS = ['left', 'right'];
const GROUP = 'readers';
const KEYS = 24;
const BATCH = 10;

const until = (assertion: () => unknown) => vi.waitFor(assertion, { timeout: 60_000, interval: 200 });

test('no acknowledged record is lost or reordered while each of three brokers goes down in turn', async () => {
  const { nodes, options } = await threeBrokers();
  const warnings: string[] = [];
  const log = pino({ level: 'warn' }, { write: (line) => warnings.push(line) });
  const admin = kafkaAdmin(options, log);
  const observer = new Brokers(options, log);
  const transport = kafkaTransport({ ...options, sessionTimeout: '6s' }, log);
  const load = new AbortController();
  onTestFinished(async () => {
    load.abort();
    observer.close();
    await Promise.all([admin.close(), transport.close()]);
  });

  async function partitions() {
    const { topicMetadata } = await observer.metadata([...TOPICS, '__consumer_offsets']);
    const all = topicMetadata.flatMap(({ partitionMetadata }) => partitionMetadata);
    expect(all).toHaveLength(13);
    return all;
  }

  await until(async () => expect((await observer.metadata([])).brokers).toHaveLength(3));
  await admin.createTopics(
    TOPICS.map((topic) => ({
      topic,
      partitions: 6,
      replicationFactor: 3,
      config: { 'min.insync.replicas': '2' },
    })),
  );

  // A set keeps the order of first arrivals.
  const streams = TOPICS.map((topic) => ({ topic, acknowledged: 0, arrived: new Set<number>() }));
  const members = range(2).map(() => {
    const seen = { count: 0 };
    const subscription = transport.subscribe({
      group: GROUP,
      topics: TOPICS,
      onDeliveries(deliveries) {
        for (const delivery of deliveries) {
          const { record } = delivery;
          streams[TOPICS.indexOf(record.topic)]!.arrived.add(numbersOf([record])[0]!);
          seen.count++;
          delivery.settle();
        }
      },
    });
    return { seen, subscription };
  });

  let resends = 0;
  const producing = Promise.all(
    streams.map(async (stream) => {
      // The last batch too is sent until it is acknowledged, so that none is left in doubt.
      for (let inDoubt = false; inDoubt || !load.signal.aborted; await sleep(40)) {
        const records = numbered(BATCH, { first: stream.acknowledged, key: (n) => `key-${n % KEYS}` });
        try {
          await transport.send(stream.topic, records);
          stream.acknowledged += BATCH;
          inDoubt = false;
        } catch (error) {
          if (!(error instanceof Unavailable) || error.message.includes('client is closed')) throw error;
          resends++;
          inDoubt = true;
        }
      }
    }),
  );

  /** Records sent from now on arrive, and neither member has a complaint. */
  async function flowing() {
    const targets = streams.map(({ acknowledged }) => acknowledged + 2 * KEYS);
    const arriving = until(() => {
      expect(members.map(({ subscription }) => subscription.problem())).toEqual([undefined, undefined]);
      streams.forEach(({ arrived }, index) => expect(arrived.size).toBeGreaterThan(targets[index]!));
    });
    await Promise.race([arriving, producing]);
  }

  await flowing();
  await until(() => expect(members.map(({ seen }) => seen.count)).not.toContain(0));
  for (const node of nodes) {
    if (node.id === 0) await node.freeze();
    else await node.stop(node.id === 1 ? 'SIGTERM' : 'SIGKILL');
    await until(async () => expect((await partitions()).map(({ leader }) => leader)).not.toContain(node.id));
    await flowing();
    await node.stop('SIGKILL');
    await node.start();
    await until(async () => {
      for (const { isr } of await partitions()) expect(isr).toHaveLength(3);
    });
  }
  await flowing();
  load.abort();
  await producing;

  await until(async () => {
    for (const { committed = 0, end } of await transport.offsets(TOPICS, GROUP)) expect(committed).toBe(end);
    for (const { subscription } of members) expect(subscription.problem()).toBeUndefined();
  });
  expect(resends).toBeGreaterThan(0);
  for (const { acknowledged, arrived } of streams) {
    expect(sorted([...arrived])).toEqual(range(acknowledged));
    for (const key of range(KEYS)) {
      const ofKey = [...arrived].filter((n) => n % KEYS === key);
      expect(ofKey).toEqual(sorted(ofKey));
    }
  }
  expect(warnings.filter((line) => line.includes('reading from its start'))).toEqual([]);
}, 240_000);
