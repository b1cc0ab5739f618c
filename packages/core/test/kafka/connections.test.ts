import { hostname } from 'node:os';
import { pino } from 'pino';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Connection } from '../../src/kafka/client/connection.ts';
import { Pool } from '../../src/kafka/client/pool.ts';
import { kafkaTransport } from '../../src/kafka/transport.ts';
import { numbered, range, readAll } from '../transport-conformance.ts';
import { kafkaHarness } from './harness.ts';
import { Key, mockBrokers, TOPIC } from './mock-brokers.ts';

test.each([
  ['Produce version 7 (it takes only versions 0 to 6)', Key.produce, [0, 6]],
  ['Fetch version 10 (it takes only versions 12 to 17)', Key.fetch, [12, 17]],
  ['ListOffsets version 3 (it takes only versions 7 to 9)', Key.listOffsets, [7, 9]],
  ['Metadata version 6 (it takes no version of it)', Key.metadata, undefined],
])('a broker that lacks %s is not taken for an outage', async (request, key, versions) => {
  const { cluster, transport } = await mockBrokers();
  if (versions) cluster[0].versions.set(key, versions);
  else cluster[0].versions.delete(key);
  const roundTrip = transport.send(TOPIC, numbered(1)).then(() => readAll(transport, { topics: [TOPIC] }));
  await expect(roundTrip).rejects.toMatchObject({
    code: 'INVALID_CONFIGURATION',
    message: expect.stringContaining(`:${cluster[0].port} does not support the request ${request}`),
  });
});

test.each([
  [undefined, `quadrille.order.${hostname()}.${process.pid}`],
  ['billing', 'billing'],
])('with the client id %s, brokers see its participant and process, or that id', async (clientId, seen) => {
  const { cluster, brokers } = await mockBrokers();
  const transport = kafkaTransport({ brokers, clientId }, pino({ level: 'silent' }), 'order');
  onTestFinished(() => transport.close());
  await transport.send(TOPIC, numbered(1));
  await readAll(transport, { topics: [TOPIC] });
  expect([...cluster[0].clientIds]).toEqual([seen]);
});

test('topics share their connections to a broker', async () => {
  const kafka = kafkaHarness();
  const { proxy, transport } = await kafka.proxied();
  const topics = await Promise.all(range(4).map(() => kafka.topic(1)));
  for (const topic of topics) await transport.send(topic, numbered(1));
  // One to ask who leads, and one to write.
  expect(proxy.accepted).toBe(2);
});

describe('a pool', () => {
  function poolOfTwo() {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const opened: { closed: boolean; close(): void }[] = [];
    const pool = new Pool(() => {
      const connection = { closed: false, close: () => void (connection.closed = true) };
      opened.push(connection);
      return connection as unknown as Connection;
    }, 2);
    const done: number[] = [];
    const request = (ms: number) =>
      void pool.lend(() => new Promise((resolve) => setTimeout(resolve, ms))).then(() => done.push(ms));
    return { pool, request, done, opened, open: () => opened.filter(({ closed }) => !closed).length };
  }

  test('serves a burst with its usual connections, and closes those that it no longer needs', async () => {
    const { request, done, opened, open } = poolOfTwo();
    for (const _ of range(10)) request(10);
    await vi.advanceTimersByTimeAsync(50);
    expect([done.length, opened.length]).toEqual([10, 2]);
    for (const _ of range(3)) {
      request(10);
      await vi.advanceTimersByTimeAsync(50_000);
    }
    expect([open(), opened.length]).toEqual([1, 2]);
  });

  test('opens one more when all that it has are hanging', async () => {
    const { request, done, opened } = poolOfTwo();
    for (const ms of [9000, 9000, 1, 2]) request(ms);
    await vi.advanceTimersByTimeAsync(110);
    expect([done, opened.length]).toEqual([[1, 2], 3]);
  });

  test('drops its idle connections when one fails', async () => {
    const { pool, request, open } = poolOfTwo();
    for (const ms of [1, 1]) request(ms);
    await vi.advanceTimersByTimeAsync(1);
    await pool.lend(async (connection) => connection.close());
    expect(open()).toBe(0);
  });
});
