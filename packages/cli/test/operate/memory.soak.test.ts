import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { kafkaTransport } from '@quadrille/core/internal/cluster';
import { toHeaders } from '@quadrille/core/internal/wire';
import { sandbox } from '@quadrille/testing';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { BIN, folderWith } from '../quadrille.ts';
import { billing, Charged, desk, Requested, seating } from './bookings.ts';
import { MODULE } from './system.ts';

const SAGAS = 150_000;
/** Held at once, the records would need several times this. */
const HEAP = '--max-old-space-size=128';
const LONG = { timeout: 300_000 };

const box = await sandbox([desk, billing, seating], { partitions: 3 });
const transport = kafkaTransport(box.cluster.kafka, pino({ level: 'silent' }));
afterAll(() => transport.close().finally(() => box.close()));

beforeAll(async () => {
  for (const running of await Promise.all([box.start(desk), box.start(billing), box.start(seating)])) {
    await box.until('announcements', async () => (await box.records('quadrille.declarations')).length >= 3);
    await running.stop();
  }
  const data = { cents: 1, way: 'x'.repeat(100) };
  const [requested, charged] = [
    await box.send(Requested, 'first', data),
    await box.send(Charged, 'first', data),
  ];
  for (let first = 0; first < SAGAS; first += 2000) {
    const keys = Array.from({ length: 2000 }, (_, n) => `saga-${first + n}`);
    const common = { time: Date.now(), flow: 'booking', flowVersion: 1, sagaStart: Date.now() };
    // Each effect reaches Kafka before its cause, as it would seem to with a slow clock.
    await box.sendRaw(
      Charged,
      ...keys.map((key) => {
        const envelope = {
          ...common,
          id: `${key}/2`,
          causationId: `${key}/1`,
          type: Charged.name,
          source: 'billing',
        };
        return { key, value: charged.value, headers: toHeaders(envelope) };
      }),
    );
    await box.sendRaw(
      Requested,
      ...keys.map((key) => {
        return {
          key,
          value: requested.value,
          headers: toHeaders({ ...common, id: `${key}/1`, type: Requested.name, source: 'desk' }),
        };
      }),
    );
  }
}, LONG.timeout);

async function replay(...args: string[]) {
  const child = spawn(process.execPath, [HEAP, BIN, 'replay', ...args], { env: box.env(billing) });
  const [stderr, closed] = [text(child.stderr), once(child, 'close')];
  const seen = new Set<string>();
  let early = 0;
  for await (const line of createInterface(child.stdout)) {
    const { id, causationId } = JSON.parse(line);
    if (causationId && !seen.has(causationId)) early++;
    seen.add(id);
  }
  await closed;
  return { code: child.exitCode, events: seen.size, early, stderr: await stderr };
}

test(
  'topics far larger than the heap are printed in causal order, exported and read back',
  LONG,
  async () => {
    const file = join(folderWith({}), 'all.jsonl');
    const whole = { code: 0, events: 2 * SAGAS + 2, early: 0 };
    const [printed, exported] = await Promise.all([replay('--json'), replay('--export', file)]);
    expect(printed).toMatchObject(whole);
    expect(exported).toMatchObject({ code: 0 });
    expect(await replay('--json', '--file', file)).toMatchObject(whole);
  },
);

test(
  "a range of them is replayed into a handler, and its group's offsets stay where they were",
  LONG,
  async () => {
    const offsets = () => transport.offsets([box.prefix + Requested.name], box.prefix + billing.name);
    const before = await offsets();
    const range = [
      '--topic',
      Requested.name,
      '--partition',
      '0',
      '--from-offset',
      '1',
      '--to-offset',
      '1000',
    ];
    expect(await replay(...range, '--into', 'billing', '--module', MODULE)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('Replayed 1,000 sagas into billing: 0 differ.'),
    });
    expect(await offsets()).toEqual(before);
  },
);
