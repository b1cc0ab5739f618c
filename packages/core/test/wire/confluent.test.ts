import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect, promisify } from 'node:util';
import { Stack } from '@quadrille/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { definitionOf } from '../../src/declare/definition.ts';
import { clusterFromEnvironment } from '../../src/host/cluster-environment.ts';
import { participant, type RegistryOptions, Unavailable } from '../../src/index.ts';
import { planProvisioning } from '../../src/provision/plan.ts';
import { closeGap, isOpen, refuseIncompatible, subjectGaps } from '../../src/provision/subjects.ts';
import { schemaText } from '../../src/wire/avro.ts';
import { readEvent } from '../../src/wire/read-event.ts';
import { RegistryClient } from '../../src/wire/registry-client.ts';
import { schemaRegistry } from '../../src/wire/registry.ts';
import { writeEvent } from '../../src/wire/write-event.ts';
import { confluent, NO_SCHEMA, type Reply } from '../support/confluent.ts';
import { skipWaits } from '../support/skip-waits.ts';
import { eventWith } from './schemas.ts';

const money = { type: 'record', name: 'Money', fields: [{ name: 'cents', type: 'int' }] };
const event = eventWith({ price: money });
const data = { price: { cents: 5 } };
const subject = `${event.name}-value`;
const plan = planProvisioning([definitionOf(participant('sender', { publishes: [event] }))], {});
const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

/** The registry's part of `provision`. */
async function provide(options: RegistryOptions) {
  const client = new RegistryClient(options);
  const gaps = (await subjectGaps(client, plan)).filter((gap) => gap.subject === subject);
  refuseIncompatible(gaps);
  for (const gap of gaps.filter(isOpen)) await closeGap(client, gap);
  return gaps.flatMap(({ warnings }) => warnings);
}

async function roundTrip(options: RegistryOptions) {
  const value = await writeEvent(schemaRegistry(options), event.name, event, data);
  return readEvent(schemaRegistry(options), event, value);
}

describe('contexts', () => {
  test("another context's id is never written, and its versions are not the subject's", async () => {
    const { url, add } = await confluent();
    add({ subject: 'other-value', schema: '"long"' });
    add({ subject, schema: schemaText(event) }, '.staging');
    add({ subject, schema: schemaText(eventWith({ incompatible: 'string' })) }, '.staging');
    await expect(roundTrip({ url })).rejects.toMatchObject({ code: 'NOT_PROVISIONED' });
    await provide({ url });
    expect(await roundTrip({ url })).toEqual(data);
  });

  test('a URL may lead into one', async () => {
    const mock = await confluent();
    const url = `${mock.url}/contexts/.eu`;
    await provide({ url });
    expect(await roundTrip({ url })).toEqual(data);
    expect(mock.stored).toMatchObject([{ context: '.eu', subject }]);
  });
});

test('a version with references is written and read, if its references can be', async () => {
  const mock = await confluent();
  const { url } = mock;
  mock.add({ subject: 'types/money', schema: JSON.stringify(money) });
  mock.add({
    subject,
    schema: schemaText(event).replace(JSON.stringify(money), '"Money"'),
    references: [{ name: 'Money', subject: 'types/money', version: 1 }],
    resolved: schemaText(event),
  });
  expect(mock.stored[1]!.schema).not.toContain('cents');
  expect(await provide({ url })).toEqual([expect.stringMatching(/version 1.*"types\/money".*0\.1\.0/)]);
  expect(await roundTrip({ url })).toEqual(data);

  mock.intercept = (request) => (request.url!.includes('money') ? [403, { error_code: 40301 }] : undefined);
  await expect(provide({ url })).rejects.toThrow('403 to GET /subjects/types%2Fmoney/versions/1');
});

describe('a lagging node', () => {
  test('does not make a record unreadable, and each try may reach another node', async () => {
    const mock = await confluent();
    skipWaits();
    const { id } = mock.add({ subject, schema: '"string"' });
    mock.intercept = () => (mock.requests.length <= 3 ? NO_SCHEMA : undefined);
    expect(await schemaRegistry(mock).textOf(id)).toBe('"string"');
    expect(new Set(mock.requests.map(({ socket }) => socket)).size).toBe(4);
  });

  test('is waited for once, however many bad records follow', async () => {
    const mock = await confluent();
    const waits = skipWaits();
    const registry = schemaRegistry(mock);
    for (const id of [1, 1, 2, 3, 4])
      await expect(registry.textOf(id)).rejects.toMatchObject({ kind: 'unknown-schema' });
    expect(sum(waits)).toBe(2000);
    mock.add({ subject, schema: '"string"' });
    expect(await registry.textOf(1)).toBe('"string"');
  });
});

describe('provision', () => {
  test('repeats each read and write that is answered 429 or 5xx, no sooner than it is asked to', async () => {
    const mock = await confluent();
    const waits = skipWaits();
    const replies: (Reply | undefined)[] = [[429, {}, { 'retry-after': '20' }], [503, {}], undefined];
    mock.intercept = () => replies[(mock.requests.length - 1) % 3];
    await provide(mock);
    expect(mock.stored).toMatchObject([{ subject }]);
    expect(waits.filter((waitMs) => waitMs === 20_000)).toHaveLength(mock.requests.length / 3);
  });

  test("gives up in the end, with the registry's words", async () => {
    const mock = await confluent();
    const waits = skipWaits();
    mock.intercept = ({ method }) => (method === 'PUT' ? [500, { message: 'no leader' }] : undefined);
    await expect(provide(mock)).rejects.toThrow('answered 500: no leader');
    expect(waits).toHaveLength(6);
    expect(sum(waits)).toBeLessThan(16_000);
  });
});

describe('logging in', () => {
  const fromEnvironment = (variables: Record<string, string>) =>
    clusterFromEnvironment({ KAFKA_BROKERS: '127.0.0.1:1', ...variables }).registry;
  const ask = (options: RegistryOptions, timeoutMs?: number) => schemaRegistry(options, timeoutMs).textOf(1);

  async function folder() {
    const path = await mkdtemp(join(tmpdir(), 'quadrille-registry-'));
    onTestFinished(() => rm(path, { recursive: true }));
    return path;
  }

  test('with a token that is fixed, from a function, or in a file that is renewed', async () => {
    const { url, add, requests } = await confluent();
    add({ subject, schema: '"string"' });
    const path = join(await folder(), 'token');
    await writeFile(path, '\uFEFFfirst\r\n');
    const renewed = fromEnvironment({
      SCHEMA_REGISTRY_URL: url,
      SCHEMA_REGISTRY_TOKEN_FILE: path,
      SCHEMA_REGISTRY_HEADERS: 'target-sr-cluster = lsrc-1, Confluent-Identity-Pool-Id=pool=1',
    });
    await ask(renewed);
    await writeFile(path, 'second');
    await ask(renewed);
    await ask(fromEnvironment({ SCHEMA_REGISTRY_URL: url, SCHEMA_REGISTRY_TOKEN: 'fixed' }));
    await ask({ url, token: async () => 'made' });
    await ask({ url: url.replace('//', '//a:b@') });
    expect(requests.map(({ headers }) => headers.authorization)).toEqual([
      ...['first', 'second', 'fixed', 'made'].map((token) => `Bearer ${token}`),
      `Basic ${btoa('a:b')}`,
    ]);
    expect(requests[0]!.headers).toMatchObject({
      'target-sr-cluster': 'lsrc-1',
      'confluent-identity-pool-id': 'pool=1',
    });
    await writeFile(path, 'old\nnew\n');
    await expect(ask(renewed)).rejects.toThrow(`${path} must hold the token alone, on one line`);
  });

  test.each<[string, () => unknown, string]>([
    ['throws', () => Promise.reject(new Error('provider is down')), 'no token for it: provider is down'],
    ['hangs', () => new Promise(() => {}), 'token function gave no answer'],
    ['returns a whole grant', () => ({ access_token: 'hunter2' }), 'the token alone'],
  ])('a token function that %s is an outage', async (_, token, message) => {
    const { url } = await confluent();
    const error = await ask({ url, token: token as () => string }, 50).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Unavailable);
    expect(error.message).toContain(message);
    expect(inspect(error)).not.toContain('hunter2');
  });

  test('with a client certificate, to a registry that a private authority vouches for', async () => {
    // It needs OpenSSL, which comes with the servers.
    await Stack.find();
    const cwd = await folder();
    const request =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem';
    const names = '-subj /CN=test -addext subjectAltName=IP:127.0.0.1';
    await promisify(execFile)('openssl', `${request} ${names}`.split(' '), { cwd });
    const [certFile, keyFile] = [join(cwd, 'cert.pem'), join(cwd, 'key.pem')];
    const [cert, key] = [await readFile(certFile), await readFile(keyFile)];
    const { url, add } = await confluent({ cert, key, ca: cert, requestCert: true });
    add({ subject, schema: '"string"' });

    const trusting = { SCHEMA_REGISTRY_URL: url, SCHEMA_REGISTRY_TLS_CA_FILE: certFile };
    const known = {
      ...trusting,
      SCHEMA_REGISTRY_TLS_CERT_FILE: certFile,
      SCHEMA_REGISTRY_TLS_KEY_FILE: keyFile,
    };
    expect(await ask(fromEnvironment(known))).toBe('"string"');
    await expect(ask(fromEnvironment(trusting))).rejects.toThrow(Unavailable);
    await expect(ask({ url })).rejects.toThrow('self-signed certificate');
  });

  test('settings that contradict each other are refused at once', () => {
    const url = 'http://127.0.0.1:1';
    expect(() => schemaRegistry({ url, tls: { ca: 'x' } })).toThrow('https://');
    expect(() => schemaRegistry({ url, token: 'Bearer x' })).toThrow('the token alone');
    expect(() => schemaRegistry({ url, token: 'x', auth: { username: 'a', password: 'b' } })).toThrow('both');
    const contradictory = {
      SCHEMA_REGISTRY_URL: url,
      SCHEMA_REGISTRY_USERNAME: 'a',
      SCHEMA_REGISTRY_PASSWORD: 'b',
      SCHEMA_REGISTRY_TOKEN: 'x',
      SCHEMA_REGISTRY_TLS_CERT_FILE: import.meta.filename,
    };
    expect(() => fromEnvironment(contradictory)).toThrow(
      /TOKEN: cannot be used with.*\n.*CERT_FILE: needs.*\n.*URL: must be https/,
    );
  });
});
