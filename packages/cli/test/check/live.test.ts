import { randomUUID } from 'node:crypto';
import { kafkaAdmin, kafkaTransport } from '@quadrille/core/internal/cluster';
import { ownTopics } from '@quadrille/core/internal/wire';
import { Stack } from '@quadrille/testing';
import { pino } from 'pino';
import { afterAll, expect, test } from 'vitest';
import { folderWith, quadrille } from '../quadrille.ts';
import { declare, type Sketch } from './sketch.ts';

const stack = await Stack.open();
const admin = kafkaAdmin(stack.kafka, pino({ enabled: false }));
const transport = kafkaTransport(stack.kafka, pino({ enabled: false }));
const topics: string[] = [];

afterAll(async () => {
  await transport.close();
  await admin.deleteTopics(topics);
  await admin.close();
  await stack.close();
});

const envFor = (prefix: string) => ({
  KAFKA_BROKERS: stack.kafka.brokers.join(),
  SCHEMA_REGISTRY_URL: stack.registry.url,
  TOPIC_PREFIX: prefix,
});

/** A declarations topic with these records, and the environment that finds it. */
async function announced(records: [string, string | null][]) {
  const prefix = `check-${randomUUID().slice(0, 8)}.`;
  const topic = prefix + ownTopics.declarations.name;
  topics.push(topic);
  await admin.createTopics([{ topic, partitions: 2 }]);
  await transport.send(
    topic,
    records.map(([key, value]) => ({ key, value: value === null ? null : Buffer.from(value), headers: {} })),
  );
  return envFor(prefix);
}

const announcementsOf = (sketch: Sketch) =>
  declare(sketch).map((declared): [string, string] => [
    declared.name,
    JSON.stringify({ ...declared, consumerGroup: declared.name, topics: { started: 'legacy.started' } }),
  ]);

const SOUND: Sketch = { steps: { seat: { on: 'started' } }, complete: 'seat.done' };

test("checks each running participant's last announcement, and what deploying one would do", async () => {
  const env = await announced([
    ...announcementsOf({ ...SOUND, steps: { seat: { on: 'nothing' }, gone: { on: 'nothing' } } }),
    ...announcementsOf(SOUND),
    ['gone', null],
  ]);
  const live = await quadrille(['check', '--live', '--json'], { env });
  expect(JSON.parse(live.stdout)).toMatchObject({
    ok: true,
    flows: [{ name: 'trip', steps: 1, proved: true }],
  });

  const { stdout } = await quadrille(['check', '--live', '--asyncapi'], { env });
  expect(JSON.parse(stdout).channels.started.address).toBe('legacy.started');

  const [, log] = declare({ ...SOUND, steps: { log: { on: 'started' } } });
  const cwd = folderWith({ 'log.json': { participants: [log] } });
  const deploying = await quadrille(['check', 'log.json', '--live', '--against', 'live', '--json'], {
    cwd,
    env,
  });
  expect(JSON.parse(deploying.stdout).findings).toMatchObject([
    { rule: 'handler-added', subject: 'log/work' },
  ]);
});

test('a declarations file replaces its namesake, be that running, unreadable or in an earlier source', async () => {
  const env = await announced([...announcementsOf(SOUND), ['log', '{"name": 1}']]);
  const fileOf = (steps: Sketch['steps']) => ({ participants: declare({ ...SOUND, steps }).slice(1) });
  const cwd = folderWith({
    'all.json': fileOf({ seat: { on: 'nothing' }, log: { on: 'started' } }),
    'seat.json': fileOf({ seat: { on: 'started', undoOn: false } }),
  });
  const { stdout } = await quadrille(['check', '--live', 'all.json', 'seat.json', '--json'], { cwd, env });
  expect(JSON.parse(stdout)).toMatchObject({
    flows: [{ steps: 2, proved: true }],
    findings: [{ rule: 'no-undo', subject: 'seat/work' }],
  });
});

test('an announcement that it cannot read fails the check', async () => {
  const env = await announced([...announcementsOf(SOUND), ['future', '{"name": 1}']]);
  expect(await quadrille(['check', '--live'], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Cannot read what "future" announced'),
  });
});

test('one from a newer release is shown as far as it can be, but neither proved nor saved', async () => {
  const [desk, [name, json]] = announcementsOf(SOUND) as [[string, string], [string, string]];
  const env = await announced([desk, [name, json.replace('"succeeds"', '"pivot":true,"succeeds"')]]);
  const tooOld = expect.stringContaining('"seat" declares. It left out the field handlers[0].pivot.');
  const [checked, drawn, saved, listed] = await Promise.all([
    quadrille(['check', '--live', '--json'], { env }),
    quadrille(['check', '--live', '--mermaid'], { env }),
    quadrille(['check', '--live', '--declarations'], { env }),
    quadrille(['sagas', '--flow', 'other'], { env }),
  ]);
  expect(JSON.parse(checked.stdout)).toMatchObject({
    ok: false,
    flows: [{ name: 'trip', steps: 1, proved: false }],
    findings: [{ rule: 'unreadable', subject: 'seat', message: tooOld }],
  });
  expect(drawn).toEqual({ code: 0, stdout: expect.stringContaining('seat<br>work'), stderr: tooOld });
  expect(saved).toEqual({ code: 1, stdout: '', stderr: tooOld });
  expect(listed.stderr).toEqual(tooOld);
});

test('a topic that does not exist fails the check', async () => {
  expect(await quadrille(['check', '--live'], { env: envFor('check-none.') })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('check-none.quadrille.declarations'),
  });
});
