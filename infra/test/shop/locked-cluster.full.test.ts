import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { KafkaOptions } from '@quadrille/core';
import { kafkaTransport } from '@quadrille/core/internal/cluster';
import { OrderCreated, PaymentCharged } from '@shop/schemas';
import { Stack } from '@quadrille/testing';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { quadrille, ROOT } from '../../../packages/cli/test/quadrille.ts';
import { kafkaThrough } from '../../../packages/core/src/kafka/client/sockets.ts';
import { lockedBroker, tokenFor } from '../../../packages/core/test/kafka/locked-broker.ts';
import { tcpProxy } from '../../../packages/core/test/support/tcp-proxy.ts';
import { ShopClient } from '../../src/shop/client.ts';
import { sparePort } from '../../src/shop/ports.ts';
import { ServiceProcess } from '../../src/shop/service-process.ts';
import { scriptOf } from '../../src/shop/services.ts';
import { serviceEnvironment } from '../../src/shop/shop.ts';

const PARTICIPANTS = ['order', 'inventory', 'payment', 'points'] as const;
const SERVICES = [...PARTICIPANTS, 'console'] as const;
const TOKEN_LIFE_S = 8;

const stack = await Stack.find();
const id = `locked_${randomBytes(4).toString('hex')}`;
const prefix = `${id}.`;
const folder = mkdtempSync(join(tmpdir(), 'locked-'));
const until = <Result>(check: () => Result) => vi.waitFor(check, { timeout: 40_000, interval: 200 });

let broker: Awaited<ReturnType<typeof lockedBroker>>;
const processes = new Map<string, ServiceProcess>();
const shop = new ShopClient((name) => processes.get(name)!.url);

/** When each token that was given to a service expires. */
const expiries: Record<string, number[]> = {};
const identityProvider = createServer((request, response) => {
  const [name = ''] = atob(request.headers.authorization!.slice('Basic '.length)).split(':');
  const expiresAt = Date.now() + TOKEN_LIFE_S * 1000;
  (expiries[name] ??= []).push(expiresAt);
  response.end(JSON.stringify({ access_token: tokenFor(name, expiresAt), expires_in: TOKEN_LIFE_S }));
});

const variables = () => ({
  ...serviceEnvironment({ kafka: { brokers: [broker.address] }, registry: stack.registry }, prefix),
  KAFKA_SASL_MECHANISM: 'oauthbearer',
});

/** Runs a command as a principal whose token comes from a module, as it does for MSK. */
async function runAs(principal: string, ...args: string[]) {
  const module = join(folder, `${principal}.mjs`);
  writeFileSync(module, `export default async () => '${tokenFor(principal, Date.now() + 600_000)}';`);
  const databases = PARTICIPANTS.map((name) => [
    `DATABASE_URL_${name.toUpperCase()}`,
    stack.databaseUrl(`${id}_${name}`),
  ]);
  const env = { ...variables(), ...Object.fromEntries(databases), KAFKA_OAUTH_TOKEN_MODULE: module };
  const result = await quadrille(args, { env });
  expect(result).toMatchObject({ code: 0 });
  return result.stdout;
}

function connect(options: KafkaOptions) {
  const transport = kafkaTransport(options, pino({ enabled: false }));
  onTestFinished(() => transport.close());
  return transport;
}

const loginWith = (token: () => string): KafkaOptions => ({
  brokers: [broker.address],
  sasl: { mechanism: 'oauthbearer', token },
});

async function askConsole(path: string, body?: object) {
  const post = body && {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  return (await fetch(`${processes.get('console')!.url}/api/${path}`, post)).json();
}

const placeOrder = () => shop.placeAndWait({ customerId: 'ada', items: [{ sku: 'pen', quantity: 1 }] });

beforeAll(async () => {
  await once(identityProvider.listen(0, '127.0.0.1'), 'listening');
  await Promise.all(SERVICES.map((name) => stack.ensureDatabase(`${id}_${name}`)));
  broker = await lockedBroker();
  const printed = await runAs('nobody', 'provision', '--print');
  const rows = printed.matchAll(
    /^(\S+) +(Read|Write|Describe|DescribeConfigs|Create) +(Topic|Group|Cluster) +(\S+)/gm,
  );
  await broker.allow([...rows].map((row) => row.slice(1)));
  await runAs('provision', 'provision', '--partitions', '1');

  for (const name of SERVICES) {
    const env = {
      ...variables(),
      DATABASE_URL: stack.databaseUrl(`${id}_${name}`),
      DATABASE_POOL_SIZE: '4',
      GATEWAY_URL: `http://127.0.0.1:${await sparePort()}`,
      KAFKA_OAUTH_TOKEN_URL: `http://127.0.0.1:${(identityProvider.address() as AddressInfo).port}`,
      KAFKA_OAUTH_CLIENT_ID: name,
      KAFKA_OAUTH_CLIENT_SECRET: 'secret',
    };
    const command = [name === 'console' ? join(ROOT, 'packages/console/dist/main.js') : scriptOf(name)];
    const logFile = join(folder, `${name}.log`);
    processes.set(name, new ServiceProcess({ name, command, port: await sparePort(), env, logFile }));
  }
  await Promise.all([...processes.values()].map((each) => each.start()));
  await shop.addProduct('pen', { priceCents: 100, onHand: 10 });
  await shop.deposit('ada', 200);
}, 240_000);

afterAll(async () => {
  await Promise.all([...processes.values()].map((each) => each.stop('SIGKILL')));
  identityProvider.close();
  await Promise.all([broker?.close(), ...SERVICES.map((name) => stack.dropDatabase(`${id}_${name}`))]);
  rmSync(folder, { recursive: true });
});

test('the shop, the console and the CLI do their work, and the broker denies them nothing', async () => {
  const first = await placeOrder();
  expect(first.status).toBe('completed');
  expect(await runAs('verify', 'provision', '--verify')).toContain('Nothing is missing');
  expect(await runAs('cli', 'sagas', first.id)).toContain(PaymentCharged.name);
  expect(await runAs('cli', 'check', '--live')).toContain('Passed');

  const root = connect(broker.root);
  const garbage = [{ key: 'garbage', value: Buffer.from('not an event'), headers: {} }];
  const openDeadLetters = (count: number) =>
    until(async () =>
      expect((await askConsole('dead-letters?participant=points')).items).toHaveLength(count),
    );
  await root.send(prefix + PaymentCharged.name, garbage);
  await openDeadLetters(1);
  await askConsole('dead-letters/discard', { filter: {} });
  await openDeadLetters(0);
  await root.send(prefix + PaymentCharged.name, garbage);
  await openDeadLetters(1);
  expect(await runAs('cli', 'dead-letters', 'discard', '--all', '--wait', '40s')).toContain('discarded');
  await runAs('cli', 'replay', '--saga', first.id, '--redeliver', 'points');
  await until(async () => {
    const { participants } = await askConsole('overview');
    expect(participants).toMatchObject(PARTICIPANTS.map(() => ({ lag: 0 })));
  });

  const firstTokensExpire = Math.max(...SERVICES.map((name) => expiries[name]![0]!));
  await until(() => expect(Date.now()).toBeGreaterThan(firstTokensExpire));
  expect([(await placeOrder()).status, (await placeOrder()).status]).toEqual(['completed', 'cancelled']);

  await processes.get('points')!.stop();
  const rewound = JSON.parse(await runAs('cli', 'rewind', 'points', '--to', '1h', '--json'));
  expect(rewound.records).toBeGreaterThan(0);
  expect(await broker.denials()).toEqual([]);
}, 240_000);

test("a principal may not write another's events", async () => {
  const points = connect(loginWith(() => tokenFor('points', Date.now() + 600_000)));
  await expect(
    points.send(prefix + PaymentCharged.name, [{ key: 'a', value: null, headers: {} }]),
  ).rejects.toThrow('an ACL is missing');
  await until(async () => expect(await broker.denials()).toEqual([expect.stringContaining('User:points')]));
});

test('a connection logs in again before each token expires, and is never closed', async () => {
  const proxy = await tcpProxy(broker.address);
  onTestFinished(() => proxy.close());
  let logins = 0;
  const login = loginWith(() => (logins++, tokenFor('cli', Date.now() + 2000)));
  const transport = connect(kafkaThrough(login, proxy));
  const began = Date.now();
  while (logins < 3) await transport.offsets([prefix + OrderCreated.name]);
  expect(proxy.accepted).toBe(1);
  expect(Date.now() - began).toBeGreaterThan(2000);
});

test.each([
  [() => tokenFor('cli', Date.now() - 1000), 'refused the OAUTHBEARER token: {"status":"invalid_token"}'],
  [() => JSON.parse('{"token":"a"}'), 'must give the token alone'],
])('a login that fails says why', async (token, reason) => {
  await expect(connect(loginWith(token)).offsets(['any'])).rejects.toThrow(reason);
});
