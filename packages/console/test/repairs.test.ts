import { ownTopics } from '@quadrille/core/internal/wire';
import { sandbox } from '@quadrille/testing';
import { pino } from 'pino';
import { afterAll, expect, test } from 'vitest';
import { startConsole } from '../src/index.ts';
import { announce, journal, noteOf, seats, trips } from './trip.ts';

// Repairs beside older tools, which name no repair in their commands and store less.

const box = await sandbox([trips, seats], { partitions: 1 });
const database = await box.createDatabase();
await Promise.all([announce(box, trips), announce(box, seats)]);
const logger = pino({ level: process.env.LOG_LEVEL ?? 'silent' });
const running = await startConsole({ ...box.cluster, database, port: 0, logger });
afterAll(async () => {
  await running.stop();
  await box.close();
});

const SOON = { timeout: 20_000, interval: 20 };
async function call(path: string, body?: object) {
  const request = body && {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  const response = await fetch(`${running.url}/api/${path}`, request);
  return { ...JSON.parse(await response.text()), status: response.status };
}
const expectSoon = (path: string) => expect.poll(() => call(path), SOON);
const expectRepairsBy = (who: string) =>
  expect.poll(
    async () =>
      (await call('repairs')).items?.filter(
        ({ requestedBy }: { requestedBy: string }) => requestedBy === who,
      ),
    SOON,
  );
const commands = (type: string, requestedBy: string, sagaIds: string[], more: object = {}) =>
  box.sendRaw(
    ownTopics.commands.name,
    ...sagaIds.map((id) => {
      const command = { type, participant: 'seats', deadLetterId: `dead-${id}`, requestedBy, ...more };
      return { key: command.deadLetterId, value: Buffer.from(JSON.stringify(command)) };
    }),
  );
async function die(handler: string, ...sagaIds: string[]) {
  await journal(box, ...sagaIds.map((id) => noteOf(id, 'dead-letter', { handler })));
  await expectSoon(`dead-letters/causes?handler=${handler}`).toMatchObject({ total: sagaIds.length });
}

test("an older CLI's commands are one repair, though they are read before their dead letters", async () => {
  await commands('redrive', 'old@cli', ['c-1', 'c-2']);
  await expectRepairsBy('old@cli').toMatchObject([{ total: 2, elsewhere: true, outcomes: { unknown: 2 } }]);
  await box.sendRaw(ownTopics.commands.name, { key: 'junk', value: Buffer.from([0, 255]) });
  await commands('redrive', 'old@cli', ['c-2', 'c-3'], { repair: 'of a later release' });
  await die('cli', 'c-1', 'c-2', 'c-3');
  const redriven = noteOf('c-1', 'redriven', { requestedBy: 'old@cli' });
  await journal(box, redriven, noteOf('c-1', 'recovered'), noteOf('c-2', 'overtaken'));
  await expectRepairsBy('old@cli').toMatchObject([
    { total: 3, state: 'waiting', waitingFor: ['seats'], outcomes: { mended: 1, 'too-late': 1, queued: 1 } },
  ]);
  expect(await call('dead-letters?handler=cli')).toMatchObject({
    items: [{ requested: 'redrive', available: false }],
  });
});

test("an older console's repair is finished, and what it did not keep is unknown", async () => {
  await die('older', 'o-1', 'o-2', 'o-3');
  await box.query(
    database,
    `with repair as (
       insert into console.repairs (action, filter, requested_by, rate, total, sent, done)
       values ('discard', '{}', 'old console', 100, 3, 2, 1) returning id)
     update console.dead_letters set repair_id = (select id from repair), open = saga_id <> 'o-1',
       sent_at = case when saga_id <> 'o-3' then now() end where handler = 'older'`,
  );
  await commands('discard', 'old console', ['o-1', 'o-2']);
  await expectRepairsBy('old console').toMatchObject([
    { sent: 3, done: 1, outcomes: { unknown: 1, queued: 2 } },
  ]);
  await journal(box, ...['o-2', 'o-3'].map((id) => noteOf(id, 'discarded', { requestedBy: 'old console' })));
  await expectRepairsBy('old console').toMatchObject([
    { state: 'finished', elsewhere: false, done: 3, outcomes: { unknown: 1, discarded: 2 } },
  ]);
});

test('a selection holds a repair to the dead letters that it counted', async () => {
  const filter = { handler: 'chosen' };
  await die('chosen', 's-1', 's-2');
  const { id: selection, available } = await call('dead-letters/selections', { filter });
  await journal(box, noteOf('s-3', 'dead-letter', { ...filter, time: '2020-01-01T00:00:00.000Z' }));
  await expectSoon('dead-letters/causes?handler=chosen').toMatchObject({ total: 3 });
  const unknown = crypto.randomUUID();
  expect(await call('dead-letters/discard', { filter, selection: unknown })).toMatchObject({ status: 409 });
  expect([available, (await call('dead-letters/discard', { filter, selection })).accepted]).toEqual([2, 2]);
  expect((await call('dead-letters?id=dead-s-3')).items).toMatchObject([{ requested: null }]);
});

test('the totals cover the groups that are not listed', async () => {
  const word = (n: number) => String(n).replaceAll(/\d/g, (digit) => 'abcdefghij'[Number(digit)]!);
  const notes = Array.from({ length: 133 }, (_, n) =>
    noteOf(`g-${n}`, 'dead-letter', {
      handler: 'varied',
      cause: { kind: 'handler-error', message: word(n) },
    }),
  );
  await journal(box, ...notes);
  await expectSoon('dead-letters/causes?handler=varied').toMatchObject({
    items: { length: 100 },
    totalAvailable: 133,
    totalGroups: 133,
  });
});

test('of a record that cannot be fetched, the first bytes are shown', async () => {
  const excerpt = Buffer.from('caf\u00E9').subarray(0, 4).toString('base64');
  const record = { topic: `${box.prefix}trip.asked`, partition: 0, offset: 7, bytes: 300, excerpt };
  await journal(box, noteOf('gone', 'dead-letter', { handler: 'gone', record }));
  await expectSoon('dead-letters/dead-gone/record').toMatchObject({
    value: { encoding: 'text', content: 'caf', truncated: true },
    problem: 'Kafka no longer has it.',
  });
});

test.each(['repairs/999', 'repairs/999/dead-letters', 'dead-letters/none/record'])(
  '%s is not found',
  async (path) => expect(await call(path)).toMatchObject({ status: 404 }),
);
