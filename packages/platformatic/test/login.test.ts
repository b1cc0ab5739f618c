import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { pino } from 'pino';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { kafkaAdmin } from '../../core/src/kafka/admin.ts';
import { kafkaTransport } from '../../core/src/kafka/transport.ts';
import { lockedBroker, tokenFor } from '../../core/test/kafka/locked-broker.ts';
import { committed, eventually, member, numbered, range } from '../../core/test/transport-conformance.ts';
import { platformatic } from '../src/index.ts';

const LIFE_MS = 4000;
const log = pino({ enabled: false });
const broker = await lockedBroker();
afterAll(() => broker.close());

function loggedInWith(token: () => string | Promise<string>) {
  const sasl = { mechanism: 'oauthbearer', token, extensions: { logicalCluster: 'one' } } as const;
  const transport = kafkaTransport({ brokers: [broker.address], sasl, transport: platformatic }, log);
  onTestFinished(() => transport.close());
  return transport;
}

test('with OAUTHBEARER and the least rights, it outlives its tokens', async () => {
  const admin = kafkaAdmin(broker.root, log);
  await admin.createTopics([{ topic: 'events', partitions: 1 }]).finally(() => admin.close());
  await broker.allow([
    ['app', 'Write', 'Topic', 'events'],
    ['app', 'Read', 'Topic', 'events'],
    ['app', 'Read', 'Group', 'app'],
  ]);
  const transport = loggedInWith(async () => tokenFor('app', Date.now() + LIFE_MS));
  const reader = member(transport, { group: 'app', topics: ['events'], settle: true });
  await transport.send('events', numbered(1));
  await reader.received(1);
  // A connection that failed to log in again would be replaced.
  let opened = 0;
  const count = () => opened++;
  subscribe('net.client.socket', count);
  onTestFinished(() => void unsubscribe('net.client.socket', count));

  const until = Date.now() + 1.5 * LIFE_MS;
  let sent = 1;
  for (; Date.now() < until; sent++) {
    await transport.send('events', numbered(1, { first: sent }));
    await reader.received(sent + 1);
  }
  expect(opened).toBe(0);
  await eventually(async () => expect(await committed(transport, 'events', 'app')).toEqual([sent]));
  expect(reader.numbers()).toEqual(range(sent));
  expect(await broker.denials()).toEqual([]);
  await expect(transport.send('other', numbered(1))).rejects.toThrow('an ACL is missing');
});

test('a token that is refused, or cannot be had, is named as the cause', async () => {
  const expired = loggedInWith(() => tokenFor('app', Date.now() - 60_000));
  await expect(expired.offsets(['events'])).rejects.toThrow(/refused the OAUTHBEARER token.*invalid_token/);
  const lacking = loggedInWith(() => Promise.reject(new Error('the provider is down')));
  await expect(lacking.offsets(['events'])).rejects.toThrow('the provider is down');
});
