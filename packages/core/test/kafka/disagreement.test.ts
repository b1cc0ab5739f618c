import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Connection } from '../../src/kafka/client/connection.ts';
import { produceExchange } from '../../src/kafka/protocol/produce.ts';
import { eventually, numbered, numbersOf } from '../transport-conformance.ts';
import { mockBrokers, TOPIC } from './mock-brokers.ts';

test('asks the next broker without waiting out a silent one', async () => {
  const { cluster, transport } = await mockBrokers();
  cluster[0].silent = cluster[1].silent = true;
  for (const broker of cluster) broker.leader = 2;
  const sending = transport.send(TOPIC, numbered(1));
  // Before even the first request has timed out.
  await expect.poll(() => cluster[2].end, { timeout: 9000 }).toBe(1);
  await sending;
});

test('takes a topic for missing only when other brokers agree', async () => {
  const { cluster, transport } = await mockBrokers();
  for (const broker of cluster) broker.leader = undefined;
  await expect(transport.send(TOPIC, numbered(1))).rejects.toMatchObject({ code: 'NOT_PROVISIONED' });
  cluster[1].leader = cluster[2].leader = 1;
  await transport.send(TOPIC, numbered(1));
  expect(cluster[1].end).toBe(1);
});

test('a producer leaves a deposed leader that still names itself', async () => {
  const { cluster, transport } = await mockBrokers();
  await transport.send(TOPIC, numbered(1));
  cluster[0].produceError = 7; // its replicas never answer
  cluster[1].leader = cluster[2].leader = 1;
  await expect(transport.send(TOPIC, numbered(1))).rejects.toThrow('Kafka cannot write');
  await transport.send(TOPIC, numbered(1));
  expect(cluster[1].end).toBe(1);
});

test('a reader leaves a deposed leader that has nothing to give', async () => {
  const { cluster, transport } = await mockBrokers();
  const next = transport
    .read({ topics: [TOPIC], follow: true })
    [Symbol.asyncIterator]()
    .next();
  await eventually(() => expect(cluster[0].fetches).toBeGreaterThan(0));
  cluster[1].leader = cluster[2].leader = 1;
  cluster[1].end = 2;
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + 60_000);
  onTestFinished(() => clock.mockRestore());
  expect(numbersOf((await next).value)).toEqual([0, 1]);
});

test('a reader does not start over because a deposed leader lacks its offset', async () => {
  const { cluster, transport } = await mockBrokers();
  cluster[0].end = 2;
  cluster[1].leader = cluster[2].leader = 1;
  cluster[1].end = 6;
  const reader = transport.read({ topics: [TOPIC], from: () => 4, follow: true })[Symbol.asyncIterator]();
  expect(numbersOf((await reader.next()).value)).toEqual([4, 5]);
});

test('time spent throttled does not count towards a timeout', async () => {
  const [broker] = (await mockBrokers()).cluster;
  broker.throttleMs = 1500;
  const address = { host: '127.0.0.1', port: broker.port };
  const connection = new Connection(address, { brokers: [] }, pino({ level: 'silent' }));
  onTestFinished(() => connection.close());
  await connection.exchange(() => produceExchange(TOPIC, []));
  await connection.exchange(() => produceExchange(TOPIC, []), 1000);
  expect(broker.end).toBe(2);
});
