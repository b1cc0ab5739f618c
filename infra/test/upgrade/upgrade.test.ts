import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { startConsole } from '@quadrille/console';
import { sandbox } from '@quadrille/testing';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { quadrille } from '../../../packages/cli/test/quadrille.ts';
import { Booked, desk, Dropped, hold, supplier } from './program.ts';
import { fixture, jsonLines, restore } from './restore.ts';

const BOOKED = ['hold', 'charge 250', 'ticket for 250', 'booked', 'confirm 7A'];
const CHARGED_AND_REFUNDED = ['charge 250', 'refund 250'];
/** Each saga is named for the state that the release left it in. */
const BOOKS = {
  completed: [...BOOKED, 'remark 9'],
  unsent: BOOKED,
  unread: BOOKED,
  waiting: BOOKED,
  retrying: BOOKED,
  'dead-letter': BOOKED,
  'call-lost': BOOKED,
  'reply-lost': BOOKED,
  refused: ['dropped by event', ...CHARGED_AND_REFUNDED],
  'timed-out': ['hold', 'abandon', 'dropped by event', ...CHARGED_AND_REFUNDED],
  overdue: ['hold', 'abandon', 'dropped by deadline', ...CHARGED_AND_REFUNDED],
  'unsent-ending': ['hold', 'abandon', 'dropped by request', ...CHARGED_AND_REFUNDED],
  reversing: ['hold', 'abandon', 'dropped by request', ...CHARGED_AND_REFUNDED],
  'owed-undo': ['hold', 'release 7A', 'dropped by request', ...CHARGED_AND_REFUNDED],
  'undo-retrying': ['hold', 'release 7A', 'dropped by request'],
};
const sagasWith = (line: string) =>
  Object.entries(BOOKS)
    .flatMap(([sagaId, lines]) => (lines.some((each) => each.startsWith(line)) ? sagaId : []))
    .toSorted();
const SOON = { timeout: 40_000 };

test('the sagas that the first release left in flight are finished, with the right books', async () => {
  const box = await sandbox([]);
  onTestFinished(() => box.close());
  const { bank, databases } = await restore(box);
  const keysOfRelease = Object.entries(bank.asked);
  const logger = pino({ level: process.env.LOG_LEVEL ?? 'silent' });
  const watching = await startConsole({ ...box.cluster, database: databases.console, port: 0, logger });
  onTestFinished(() => watching.stop());
  const api = async (path: string, method = 'GET') =>
    JSON.parse(await (await fetch(`${watching.url}/api/${path}`, { method })).text());
  const both = async <Row>(sql: string) =>
    (
      await Promise.all([box.query<Row>(databases.desk, sql), box.query<Row>(databases.supplier, sql)])
    ).flat();

  await expect.poll(() => api('overview'), SOON).toMatchObject({ openDeadLetters: 2 });
  expect((await api('sagas/completed')).timeline[0]).toMatchObject({ payload: { cents: 250 } });

  const deps = { trouble: false, bank };
  const start = (who: typeof desk, database: string) =>
    who.start({ ...box.cluster, consumerGroup: box.prefix + who.name, database, deps, logger });
  const running = await Promise.all([start(desk, databases.desk), start(supplier, databases.supplier)]);
  for (const each of running) onTestFinished(() => each.stop());
  const [, supply] = running;
  await supply.transaction((tx) =>
    supply.resolve(tx, hold, 'waiting', ({ data, succeed }) => succeed(data, { keep: { seat: '7A' } })),
  );
  for (const { id, sagaId } of (await api('dead-letters')).items)
    await api(`dead-letters/${id}/${sagaId === 'unreadable' ? 'discard' : 'redrive'}`, 'POST');

  const count = sagasWith('').length;
  const finished = `status in ('completed', 'cancelled', 'confirmed', 'undone', 'blocked', 'refused')`;
  await expect
    .poll(() => both(`select from quadrille.states where ${finished}`), SOON)
    .toHaveLength(4 * count);
  await expect
    .poll(() => both(`select saga_id from quadrille.tasks where status <> 'discarded'`), SOON)
    .toEqual([]);
  await expect.poll(() => both('select key from quadrille.outbox'), SOON).toEqual([]);

  const books = await both<{ saga_id: string; line: string }>('select * from books order by id');
  const linesOf = (sagaId: string) => books.filter((row) => row.saga_id === sagaId).map(({ line }) => line);
  for (const [sagaId, lines] of Object.entries(BOOKS))
    expect([sagaId, linesOf(sagaId).toSorted()]).toEqual([sagaId, lines.toSorted()]);
  expect(linesOf('queued')).toEqual(['remark 1', 'remark 2', 'remark 3']);

  // A call or reversal that the release began goes on under the key that the release gave it.
  expect(bank.charges.map(({ sagaId }) => sagaId).toSorted()).toEqual(sagasWith('charge'));
  expect(keysOfRelease).toContainEqual([
    bank.charges.find(({ sagaId }) => sagaId === 'call-lost')?.key,
    'call-lost',
  ]);
  expect(Object.values(bank.refunds).toSorted()).toEqual(sagasWith('refund'));

  const keysOf = async (ending: typeof Booked) =>
    [...new Set((await box.eventsOf(ending)).map(({ sagaId }) => sagaId))].toSorted();
  expect([await keysOf(Booked), await keysOf(Dropped)]).toEqual([sagasWith('booked'), sagasWith('dropped')]);
  expect((await box.notes()).filter(({ type }) => type.endsWith('-lost'))).toEqual([]);
  const counts = { completed: sagasWith('booked').length, cancelled: sagasWith('dropped').length };
  await expect
    .poll(() => api('overview'), SOON)
    .toMatchObject({ openDeadLetters: 0, stuckSagas: 0, flows: [{ counts }] });
});

test("the first release's export is read whole, and replays into the same handlers", async () => {
  const box = await sandbox([]);
  onTestFinished(() => box.close());
  const module = fileURLToPath(new URL('program.ts', import.meta.url));
  const setup = fileURLToPath(new URL('untroubled.ts', import.meta.url));
  const into = [
    '--into',
    'supplier',
    '--module',
    module,
    '--setup',
    setup,
    '--scratch',
    await box.createDatabase(),
  ];
  const [printed, replayed] = await Promise.all([
    quadrille(['replay', '--file', fixture('export.jsonl'), '--json']),
    quadrille([
      'replay',
      '--file',
      fixture('export.jsonl'),
      '--saga',
      'completed',
      '--saga',
      'refused',
      ...into,
    ]),
  ]);
  expect(jsonLines(printed.stdout)).toMatchObject(
    jsonLines(readFileSync(fixture('export-printed.jsonl'), 'utf8')),
  );
  expect(replayed).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('2 sagas into supplier: 0 differ'),
  });
});
