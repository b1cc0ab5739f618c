import { type Sandbox, sandbox } from '@quadrille/testing';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type RunningConsole, startConsole } from '../src/index.ts';
import { announce, Asked, seats, trips } from './trip.ts';

let box: Sandbox;
let running: RunningConsole;
let database: string;
const start = () => startConsole({ ...box.cluster, database, port: 0, logger: pino({ level: 'silent' }) });
const expectSoon = (path: string) =>
  expect.poll(async () => (await fetch(running.url + path)).json(), { timeout: 40_000 });

beforeAll(async () => {
  box = await sandbox([trips, seats]);
  database = await box.createDatabase();
  for (const participant of [trips, seats]) await announce(box, participant);
  running = await start();
  await box.until('the console', async () => (await fetch(`${running.url}/readyz`)).ok);
});
afterAll(async () => {
  await running?.stop();
  await box?.close();
});

test('while Postgres is down it says so, and afterwards it has missed nothing', async () => {
  await box.stack.stopServer('postgres');
  try {
    await box.send(Asked, 'during', { city: 'Rome' });
    await expectSoon('/readyz').toMatchObject({
      status: 503,
      detail: expect.stringContaining('track sagas: Postgres'),
    });
    await expectSoon('/api/sagas').toMatchObject({ status: 503 });
  } finally {
    await box.stack.startServer('postgres');
  }
  await expectSoon('/api/sagas/during').toMatchObject({ status: 'running' });
  await expectSoon('/readyz').toMatchObject({ ready: true });
});

test(
  'while Kafka is down it stops, starts and shows what it has, and afterwards goes on',
  { timeout: 120_000 },
  async () => {
    await box.stack.stopServer('kafka', { kill: true });
    try {
      await expectSoon('/api/overview').toMatchObject({
        tracker: { behind: null, problems: [expect.stringContaining('Kafka')] },
      });
      await running.stop();
      running = await start();
      await expectSoon('/api/sagas/during').toMatchObject({ status: 'running' });
    } finally {
      await box.stack.startServer('kafka');
    }
    await box.until('Kafka to take a record', () =>
      box.send(Asked, 'after', { city: 'Rome' }).catch(() => undefined),
    );
    await expectSoon('/api/sagas/after').toMatchObject({ status: 'running' });
    await expectSoon('/readyz').toMatchObject({ ready: true });
  },
);
