import { fileURLToPath } from 'node:url';
import { sandbox } from '@quadrille/testing';
import { afterAll, beforeAll, expect, test } from 'vitest';
import * as tours from '../../../testing/test/till/tour.ts';
import { folderWith, quadrille } from '../quadrille.ts';
import { jsonLines } from './system.ts';

const { agency, Booked, Dropped, hotel, post, reviewing, ticketing, tour } = tours;
const MODULE = fileURLToPath(new URL('../../../testing/test/till/tour.ts', import.meta.url));
const box = await sandbox([agency, hotel, post], { partitions: 1 });
afterAll(() => box.close());

beforeAll(async () => {
  const deps = { charged: new Set<string>(), refunded: new Set<string>() };
  const [front, back, mail] = await Promise.all([
    box.start(agency),
    box.start(hotel, { deps }),
    box.start(post),
  ]);
  const begin = (id: string, n: number) => front.transaction((tx) => front.begin(tx, tour, id, { n }));
  async function waiting(id: string, n: number, then: () => Promise<unknown>) {
    await begin(id, n);
    await box.until('its wait', async () => (await box.notes(id)).some(({ type }) => type === 'waiting'));
    await then();
  }
  const approve = (sagaId: string, step: typeof reviewing) => () =>
    back.transaction((tx) => back.resolve(tx, step, sagaId, ({ data, succeed }) => succeed(data)));
  const cancel = (id: string) => () => front.transaction((tx) => front.cancel(tx, tour, id, 'No.'));
  const overdue = (id: string, change: string) => async () => {
    await box.query(agency, change, [id]);
    await box.query(agency, 'update quadrille.states set deadline = now() where saga_id = $1', [id]);
  };
  await Promise.all([
    begin('plain', 1),
    begin('no-ticket', 7),
    begin('one-room', 20),
    begin('no-room', 30),
    waiting('reviewed', 10, approve('reviewed', reviewing)),
    waiting('slow-ticket', 5, approve('slow-ticket', ticketing)),
    waiting('cancelled', 10, cancel('cancelled')),
    waiting('halted', 5, cancel('halted')),
    waiting(
      'late',
      10,
      overdue('late', `update quadrille.states set saga_start = now() - interval '3 h' where saga_id = $1`),
    ),
    waiting(
      'timed-out',
      10,
      overdue(
        'timed-out',
        `update quadrille.plan_parts set value = '0' where saga_id = $1 and name = 'due review'`,
      ),
    ),
    ...['box', 'odd'].map((id) => mail.transaction((tx) => mail.begin(tx, tours.box, id, { n: 1 }))),
  ]);
  const count = async (...types: { name: string }[]) =>
    (await box.events()).filter(({ type }) => types.some(({ name }) => name === type)).length;
  await box.until(
    'every ending',
    async () => (await count(Booked, Dropped, tours.Delivered, tours.Lost)) >= 12,
  );
  await box.until(
    'the last undos',
    async () => (await count({ name: 'box.unpack' }, { name: 'box.unpay' })) >= 2,
  );
  // Stopping publishes the notes that are still gathering.
  await Promise.all([front.stop(), back.stop(), mail.stop()]);
});

function into(name: string, deps: string, ...more: string[]) {
  const setup = folderWith({ 'setup.mjs': `export const deps = ${deps};` });
  const flags = ['--module', MODULE, '--setup', `${setup}/setup.mjs`, '--scratch', box.databaseUrl(agency)];
  return quadrille(['replay', '--into', name, ...flags, ...more], { env: box.env(agency) });
}

test.each([
  ['agency', 10],
  ['hotel', 10],
  ['post', 2],
])('unchanged code of %s differs in nothing', async (name, sagas) => {
  const { stdout, stderr } = await into(name, '{}');
  expect(stdout).toBe('');
  expect(stderr).toContain(`Replayed ${sagas} sagas into ${name}: 0 differ.`);
});

test('a changed plan shows its sagas, and a changed step its asks', async () => {
  const [planned, served] = await Promise.all([
    into('agency', '{ fee: 1 }', '--json'),
    into('hotel', '{ limit: 7 }', '--saga', 'no-ticket', '--copy', box.databaseUrl(hotel)),
  ]);
  expect(jsonLines(planned.stdout).map(({ sagaId }) => sagaId)).toEqual(['plain', 'reviewed', 'slow-ticket']);
  expect(served.stdout.split('\n').map((line) => line.trim())).toEqual([
    'no-ticket',
    '- room/1: room.done {"n":8}',
    '+ room/1: room.refused {"n":8} (reason: Too dear.)',
    '',
  ]);
});
