import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Stack } from '@quadrille/testing';
import pg from 'pg';
import { pino } from 'pino';
import { describe, expect, onTestFinished, test } from 'vitest';
import { migrationScript } from '../../src/database/migrate.ts';
import { definitionOf } from '../../src/declare/definition.ts';
import { type EventType, participant, provision, Unavailable } from '../../src/index.ts';
import { kafkaAdmin } from '../../src/kafka/admin.ts';
import { kafkaTransport } from '../../src/kafka/transport.ts';
import { verifyProvisioning } from '../../src/provision/verify.ts';
import { encode, schemaText } from '../../src/wire/avro.ts';
import { frame } from '../../src/wire/framing.ts';
import { readAny, readEvent } from '../../src/wire/read-event.ts';
import { schemaRegistry } from '../../src/wire/registry.ts';
import { skipWaits } from '../support/skip-waits.ts';
import { eventWith, logical, optional, record, varints } from '../wire/schemas.ts';

const stack = await Stack.find();
const v1 = eventWith({ id: 'string' });
const v2 = eventWith({ id: 'string', note: optional('string', '') });
const sender = (event: EventType, name = 'sender') => participant(name, { publishes: [event] });

function sandbox() {
  const id = `provision_${randomUUID().slice(0, 8)}`;
  const admin = kafkaAdmin(stack.kafka, pino({ enabled: false }));
  const cluster = {
    kafka: stack.kafka,
    registry: stack.registry,
    topicFor: (name: string) => `${id}.${name}`,
    partitions: 1,
  };
  const subject = `${id}.thing.happened-value`;
  const topics = async () => (await admin.listTopics()).filter((topic) => topic.startsWith(id));
  const ask = async (path: string, init?: RequestInit) =>
    (await fetch(`${stack.registry.url}/${path}`, init)).json();
  onTestFinished(async () => {
    await admin.deleteTopics(await topics());
    await Promise.all([
      admin.close(),
      stack.dropDatabase(id),
      ask(`subjects/${subject}`, { method: 'DELETE' }),
    ]);
  });
  const provide = (event: EventType, more = {}) =>
    provision({ ...cluster, participants: [sender(event)], ...more });
  const verify = (event: EventType, more = {}) =>
    verifyProvisioning([definitionOf(sender(event))], { ...cluster, ...more });
  return { id, admin, cluster, subject, topics, ask, provide, verify };
}

test('it creates topics, subjects and tables, and then finds nothing to do', async () => {
  const { id, admin, subject, ask, provide, verify } = sandbox();
  const url = await stack.ensureDatabase(id);
  const options = { partitions: undefined, databaseFor: () => url };
  const topics = ['thing.happened', 'quadrille.declarations', 'quadrille.journal', 'quadrille.commands'].map(
    (name) => `${id}.${name}`,
  );

  expect(await verify(v1, options)).toEqual(
    expect.arrayContaining([
      ...topics.map((name) => ({ kind: 'topic', name, problem: 'does not exist' })),
      { kind: 'subject', name: subject, problem: 'lacks the schema' },
      { kind: 'database', name: 'sender', problem: expect.stringContaining('lacks the migration') },
    ]),
  );
  const done = await provide(v1, options);
  expect(done).toMatchObject({
    topics,
    subjects: [subject],
    warnings: [expect.stringContaining('one broker')],
  });
  expect(done.migrations[0]).toEqual({
    participant: 'sender',
    name: expect.stringContaining('@quadrille/core/'),
  });
  expect(await admin.describeTopics(topics.slice(0, 2))).toMatchObject([
    { partitions: 6, config: { 'retention.ms': '-1', 'cleanup.policy': 'delete' } },
    { partitions: 1, config: { 'cleanup.policy': 'compact' } },
  ]);
  expect(await ask(`config/${subject}`)).toEqual({ compatibilityLevel: 'FULL_TRANSITIVE' });
  expect(await provide(v1, options)).toEqual({ topics: [], subjects: [], migrations: [] });
  expect(await verify(v1, options)).toEqual([]);
});

test('several runs at once all succeed, and leave one schema', async () => {
  const { id, subject, ask, provide, verify } = sandbox();
  const url = await stack.ensureDatabase(id);
  const options = { databaseFor: () => url };
  const runs = await Promise.all(Array.from({ length: 3 }, () => provide(v1, options)));
  expect(runs.filter(({ migrations }) => migrations.length > 0)).toHaveLength(1);
  // Apicurio can store a schema as two versions when two writers race.
  const versions = await ask(`subjects/${subject}/versions`);
  const stored = await Promise.all(versions.map((version) => ask(`subjects/${subject}/versions/${version}`)));
  expect(new Set(stored.map(({ schema }) => schema)).size).toBe(1);
  expect(await verify(v1, options)).toEqual([]);
});

test('old and new versions read each other through the registry, and the old can be provisioned again', async () => {
  const { subject, ask, provide } = sandbox();
  const registry = schemaRegistry(stack.registry);
  const write = async (event: EventType, data: unknown) =>
    frame(await registry.idOf(subject, schemaText(event)), encode(event, data).body);

  await expect(write(v1, { id: 'a' })).rejects.toMatchObject({ code: 'NOT_PROVISIONED' });
  await provide(v1);
  await expect(write(v2, { id: 'a' })).rejects.toMatchObject({ code: 'NOT_PROVISIONED' });
  expect(await provide(v2)).toMatchObject({ topics: [], subjects: [subject] });
  expect(await provide(v1)).toMatchObject({ subjects: [] });
  expect(await ask(`subjects/${subject}/versions`)).toEqual([1, 2]);

  const [older, newer] = [await write(v1, { id: 'a' }), await write(v2, { id: 'b', note: 'hi' })];
  expect(await readEvent(registry, v2, older)).toEqual({ id: 'a', note: '' });
  expect(await readEvent(registry, v1, newer)).toEqual({ id: 'b' });
  expect(await readAny(registry, newer)).toMatchObject({
    schemaText: schemaText(v2),
    data: { id: 'b', note: 'hi' },
  });
});

describe('an incompatible schema', () => {
  test('is judged against every earlier version, and changes nothing', async () => {
    const { cluster, subject, ask, topics, provide } = sandbox();
    await provide(v1);
    await provide(v2);
    const before = await topics();
    // This agrees with version 2, and fails only with version 1.
    const v3 = eventWith({ id: 'string', note: 'string' });
    const participants = [sender({ ...v1, name: 'another.thing' }, 'other'), sender(v3)];
    await expect(provision({ ...cluster, participants })).rejects.toMatchObject({
      code: 'INCOMPATIBLE_SCHEMA',
      message: expect.stringContaining(
        `${subject}: field "note" has no default in the new schema and is missing from version 1. Give it a default.`,
      ),
    });
    expect(await topics()).toEqual(before);
    expect(await ask(`subjects/${subject}/versions`)).toEqual([1, 2]);
    expect(await ask('subjects')).not.toContain(cluster.topicFor('another.thing-value'));
  });

  test('is found between two participants of one run', async () => {
    const { cluster, topics } = sandbox();
    const participants = [sender(v1), sender(eventWith({ id: 'int' }), 'other')];
    await expect(provision({ ...cluster, participants })).rejects.toThrow('field "id" is string');
    expect(await topics()).toEqual([]);
  });
});

test('the real registry tells an unknown id from a wrong path', async () => {
  skipWaits();
  for (const id of [0, 2 ** 31 - 1, randomUUID()]) {
    await expect(schemaRegistry(stack.registry).textOf(id)).rejects.toMatchObject({ kind: 'unknown-schema' });
  }
  const astray = schemaRegistry({ url: `${stack.registry.url}/wrong` });
  await expect(astray.textOf(randomUUID())).rejects.toThrow(Unavailable);
  await expect(astray.textOf(1)).rejects.toThrow(Unavailable);
  await expect(astray.idOf('a-value', schemaText(v1))).rejects.toThrow(Unavailable);
});

test('a database that cannot be used stops it before any change', async () => {
  const { id, topics, provide } = sandbox();
  await expect(provide(v1, { databaseFor: () => stack.databaseUrl(id) })).rejects.toThrow(id);
  expect(await topics()).toEqual([]);
});

test('verifying names a topic that would lose events, and accepts the printed SQL', async () => {
  const { id, provide, verify } = sandbox();
  const url = await stack.ensureDatabase(id);
  const client = new pg.Client(url);
  await client.connect();
  await client.query(await migrationScript(definitionOf(sender(v1))));
  await client.end();

  await provide(v1, { retention: '1h' });
  expect(await verify(v1, { retention: '30m', databaseFor: () => url })).toEqual([]);
  expect(await verify(v1)).toContainEqual({
    kind: 'topic',
    name: `${id}.thing.happened`,
    problem: 'has retention.ms=3600000, not -1',
  });
});

describe('a subject that we only read', () => {
  const headers = { 'content-type': 'application/vnd.schemaregistry.v1+json' };
  function theirs() {
    const box = sandbox();
    const register = async (schema: unknown, more = {}, subject = box.subject) => {
      const body = JSON.stringify({ schema: JSON.stringify(schema), ...more });
      return (await box.ask(`subjects/${subject}/versions`, { method: 'POST', headers, body })).id as number;
    };
    const read = (on: EventType) => {
      const reader = participant('reader');
      reader.reaction('look', { on, run() {} });
      return provision({ ...box.cluster, participants: [reader] });
    };
    return { ...box, register, read };
  }

  test('is created when it is missing, and never changed after that', async () => {
    const { subject, ask, read } = theirs();
    expect(await read(v1)).toMatchObject({ subjects: [subject] });
    await ask(`config/${subject}`, { method: 'PUT', headers, body: '{"compatibility":"BACKWARD"}' });
    expect(await read(v2)).toEqual({ topics: [], subjects: [], migrations: [] });
    expect(await ask(`subjects/${subject}/versions`)).toEqual([1]);
    expect(await ask(`config/${subject}`)).toEqual({ compatibilityLevel: 'BACKWARD' });
  });

  test('must be readable in its latest version, and should be in its older ones', async () => {
    const { subject, ask, register, read } = theirs();
    await ask(`config/${subject}`, { method: 'PUT', headers, body: '{"compatibility":"NONE"}' });
    await register(record('Thing', { at: 'long' }));
    await register(record('their.Thing', { id: 'string', at: 'long', more: 'int' }));
    await expect(read(eventWith({ at: logical('long', 'timestamp-millis') }))).rejects.toThrow(
      'field "at" is long in version 2 but timestamp-millis long in your schema. Copy its type',
    );
    expect(await read(v1)).toMatchObject({
      subjects: [],
      warnings: expect.arrayContaining([
        expect.stringContaining('records of version 1 may become dead letters'),
      ]),
    });
  });

  test('may have a logical type beside its type, which we write inside', async () => {
    const { register, read } = theirs();
    await register(record('Thing', { at: optional('long', 0, { logicalType: 'timestamp-micros' }) }));
    expect(await read(eventWith({ at: logical('long', 'timestamp-micros') }))).toMatchObject({
      subjects: [],
    });
    await expect(read(eventWith({ at: logical('long', 'timestamp-millis') }))).rejects.toThrow(
      'is timestamp-micros long',
    );
  });

  test('tells its writer how to replace a trimmed schema that came first', async () => {
    const { cluster, subject, ask, read, provide } = theirs();
    const whole = eventWith({ id: 'string', cents: 'long' });
    await read(v1);
    await expect(provide(whole)).rejects.toThrow(`DELETE /subjects/${subject}`);
    await ask(`subjects/${subject}`, { method: 'DELETE' });
    const reader = participant('reader');
    reader.reaction('look', { on: v1, run() {} });
    expect(await provision({ ...cluster, participants: [reader, sender(whole)] })).toMatchObject({
      subjects: [subject],
    });
    expect(await read(v1)).toMatchObject({ subjects: [] });

    const transport = kafkaTransport(stack.kafka, pino({ enabled: false }));
    onTestFinished(() => transport.close());
    await transport.send(cluster.topicFor(whole.name), [{ key: 'a', value: null, headers: {} }]);
    await expect(provide(eventWith({ id: 'string', cents: 'long', more: 'int' }))).rejects.toThrow(
      /events:\n.*field "more"/,
    );
  });

  test('keeps its rule when it refuses to become ours, and can be taken over as the error says', async () => {
    const { id, subject, ask, register, provide } = theirs();
    const Part = record(`${id}.Part`, { n: 'int' });
    const setRule = (compatibility: string) =>
      ask(`config/${subject}`, { method: 'PUT', headers, body: JSON.stringify({ compatibility }) });
    await register(Part, {}, Part.name);
    await register(record('Thing', { part: Part.name }), {
      references: [{ name: Part.name, subject: Part.name, version: 1 }],
    });
    await setRule('BACKWARD');
    await expect(provide(eventWith({ part: Part }))).rejects.toThrow("set this subject's rule to NONE");
    expect(await ask(`config/${subject}`)).toEqual({ compatibilityLevel: 'BACKWARD' });
    await setRule('NONE');
    expect(await provide(eventWith({ part: Part }))).toMatchObject({ subjects: [subject] });
    expect(await ask(`config/${subject}`)).toEqual({ compatibilityLevel: 'FULL_TRANSITIVE' });
  });

  test('may take its types from other subjects', async () => {
    const { id, register, read } = theirs();
    const [Part, Box] = [record(`${id}.Part`, { n: 'int' }), record(`${id}.Box`, { part: 'Part' })];
    const refer = (...names: string[]) => ({
      references: names.map((name) => ({ name: `${id}.${name}`, subject: `${id}.${name}`, version: 1 })),
    });
    await register(Part, {}, Part.name);
    await register(Box, refer('Part'), Box.name);
    const written = await register(
      record('Thing', { box: Box.name, spare: Part.name }),
      refer('Part', 'Box'),
    );
    const ours = eventWith({ spare: Part });
    expect(await read(ours)).toMatchObject({ subjects: [] });
    expect(await readEvent(schemaRegistry(stack.registry), ours, frame(written, varints(1, 2)))).toEqual({
      spare: { n: 2 },
    });
  });
});

test('credentials that may not set a rule still register the schema, with a warning', async () => {
  const { subject, ask, provide } = sandbox();
  const real = new URL(stack.registry.url);
  const proxy = createServer((incoming, response) => {
    const { method, headers, url = '' } = incoming;
    if (method === 'PUT') return void response.writeHead(403).end('{"error_code":40301}');
    incoming.pipe(
      request(new URL(url, real), { method, headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
      ),
    );
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}${real.pathname}`;
  expect(await provide(v1, { registry: { url } })).toMatchObject({
    warnings: expect.arrayContaining([expect.stringContaining('FULL_TRANSITIVE')]),
  });
  expect(await ask(`subjects/${subject}/versions`)).toEqual([1]);
});
