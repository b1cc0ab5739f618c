import { randomUUID } from 'node:crypto';
import { kafkaAdmin } from '@quadrille/core/internal/cluster';
import { Stack } from '@quadrille/testing';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith, quadrille } from './quadrille.ts';

const sender = (type: string) => `import { event, participant } from '@quadrille/core';
  const Sent = event('sent', { type: 'record', name: 'Sent', fields: [{ name: 'id', type: '${type}' }] });
  export const sender = participant('sender', { publishes: [Sent], migrations: new URL('sql', import.meta.url) });`;

const project = (config: object = {}) =>
  folderWith({
    'quadrille.config.json': { participants: ['sender.mjs'], ...config },
    'sender.mjs': sender('string'),
    'changed.mjs': sender('int'),
    'sql/001-letters.sql': 'create table letters (\n\tid text\n);',
  });

test('--print needs no server, and gives topics, ACLs, subjects and SQL', async () => {
  const cwd = project({ topicPrefix: 'eu.' });
  const flags = ['provision', '--print', '--partitions', '12', '--replication', '3', '--retention', '2d'];
  const [text, json] = await Promise.all([
    quadrille(flags, { cwd }),
    quadrille([...flags, '--json'], { cwd }),
  ]);
  expect(text.code).toBe(0);
  expect(text.stdout).toMatch(/^eu\.sent +12 +3 .*retention\.ms=172800000/m);
  expect(text.stdout).toMatch(/^sender +Write +Topic +eu\.sent$/m);
  expect(text.stdout).toMatch(/^sender +Read +Group +eu\.sender$/m);
  expect(text.stdout).toMatch(/^cli +Read +Group +eu\.sender +rewind$/m);
  expect(text.stdout).toContain('eu.sent-value (FULL_TRANSITIVE)\n{"type":"record","name":"Sent"');
  expect(text.stdout).toContain('create table letters (\n\tid text');
  expect(Object.keys(JSON.parse(json.stdout))).toEqual(['topics', 'subjects', 'acls', 'toolAcls', 'sql']);
});

test.each([['--partitions', 'many'], ['--retention', 'forever'], ['--verify']])(
  '--print %s is bad usage',
  async (...flags) => {
    expect(await quadrille(['provision', '--print', ...flags], { cwd: project() })).toMatchObject({
      code: 2,
      stdout: '',
    });
  },
);

test('--verify fails until provision has run, and an incompatible schema is refused', async () => {
  const stack = await Stack.find();
  const id = `cli_${randomUUID().slice(0, 8)}`;
  onTestFinished(async () => {
    const admin = kafkaAdmin(stack.kafka, pino({ enabled: false }));
    await admin.deleteTopics((await admin.listTopics()).filter((topic) => topic.startsWith(id)));
    await fetch(`${stack.registry.url}/subjects/${id}.sent-value`, { method: 'DELETE' });
    await Promise.all([admin.close(), stack.dropDatabase(id)]);
  });
  const cwd = project({
    kafka: { brokers: stack.kafka.brokers },
    registry: { url: stack.registry.url },
    topicPrefix: `${id}.`,
    databases: { sender: await stack.ensureDatabase(id) },
  });
  const provision = (...flags: string[]) => quadrille(['provision', ...flags], { cwd });

  expect(await provision('--verify')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/\.sent +does not exist/),
  });
  expect(await provision()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Applied sender/001-letters'),
  });
  const verified = await provision('--verify', '--json');
  expect([verified.code, JSON.parse(verified.stdout)]).toEqual([0, { missing: [] }]);
  expect(verified.stderr).toContain('warning: Kafka has one broker');
  expect(await provision('changed.mjs')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('field "id" is string'),
  });
});
