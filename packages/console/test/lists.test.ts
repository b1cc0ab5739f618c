import { sandbox } from '@quadrille/testing';
import { pino } from 'pino';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startConsole } from '../src/index.ts';
import { announce, Asked, Booked, Dropped, Held, journal, noteOf, Released, seats, trips } from './trip.ts';

const UUID = '0b9e6c1a-52f7-4d0e-9a41-7c3be2f1d8aa';
const ENDED = ['a', 'b', 'c', 'd', 'e', 'f', 'g'].map((letter) => `ended-${letter}`);
const ODD_IDS = [UUID, 'Trip_AbC', 'trip', 'trip-', '#7', 'ÉTÉ'];

const box = await sandbox([trips, seats]);
const database = await box.createDatabase();
const logger = pino({ level: process.env.LOG_LEVEL ?? 'silent' });
const running = await startConsole({ ...box.cluster, database, port: 0, stuckAfter: '10m', logger });

const minute = (n: number) => new Date(Date.UTC(2024, 0, 1, 0, n)).toISOString();
const get = async (path: string, query: Record<string, string> = {}) =>
  JSON.parse(
    await (await fetch(`${running.url}/api/${path}?${new URLSearchParams(query).toString()}`)).text(),
  );
const idsOf = ({ items }: { items: { id: string }[] }) => items.map(({ id }) => id);
const send = (type: typeof Asked, id: string, time: string) =>
  box.send(type, id, { city: 'Rome' }, { ce_time: time });

beforeAll(async () => {
  await Promise.all([
    announce(box, trips),
    announce(box, seats),
    // They end in the reverse of the order in which they began, and pairs begin at the same time.
    ...ENDED.flatMap((id, n) => [
      send(Asked, id, minute(n >> 1)),
      ...[Held, ...(n % 3 ? [Booked] : [Dropped, Released])].map((type) => send(type, id, minute(30 - n))),
    ]),
    ...['silent', 'dead', 'failing'].map((id) => send(Asked, id, minute(10))),
    ...[Asked, Held, Dropped].map((type) => send(type, 'undoing', minute(11))),
    ...ODD_IDS.map((id) => send(Asked, id, new Date().toISOString())),
    journal(
      box,
      noteOf('dead', 'dead-letter'),
      noteOf('failing', 'retry', { attempt: 9, nextAt: minute(12), stuck: true }),
      noteOf('of-no-flow', 'retry', { handler: 'mail', attempt: 9, nextAt: minute(12), stuck: true }),
    ),
  ]);
  await box.until('the console to have read all', async () => {
    const counts = await get('saga-counts');
    const settled = ['all', 'completed', 'cancelled', 'compensating', 'needs-attention'];
    return settled.map((name) => counts[name]?.count).join() === '18,4,3,1,3';
  });
});
afterAll(async () => {
  await running.stop();
  await box.close();
});

test.each<[Record<string, string>, number]>([
  [{}, 18],
  [{ flow: 'trip' }, 17],
  [{ id: 'ended-' }, 7],
  [{ from: minute(1), to: minute(11) }, 8],
  [{ time: 'ended' }, 8],
  [{ time: 'ended', from: minute(28) }, 3],
  [{ owes: 'trip.released' }, 1],
  [{ handler: 'mail', owes: '-' }, 1],
  [{ handler: 'hold', state: 'dead-letter' }, 1],
  [{ handler: 'hold', owes: 'trip.held', to: minute(11) }, 3],
])('under %j, every count is that of its rows', async (filter, total) => {
  const { all, stuck, ...byStatus } = await get('saga-counts', filter);
  const rows = async (tab: object) => ({
    count: (await get('sagas', { ...filter, ...tab })).items.length,
    isExact: true,
  });
  expect([all.count, all, stuck]).toEqual([total, await rows({}), await rows({ stuck: 'true' })]);
  for (const [status, count] of Object.entries(byStatus)) expect(count).toEqual(await rows({ status }));
});

test('the overview counts a saga of no flow too', async () => {
  expect(await get('overview')).toMatchObject({
    counts: { 'needs-attention': 3 },
    flows: [{ counts: { 'needs-attention': 2 } }],
  });
});

test('lists sagas by when they ended', async () => {
  expect(idsOf(await get('sagas', { time: 'ended' }))).toEqual([...ENDED, 'undoing']);
});

test('a page can be asked for again, from its first row', async () => {
  const second = await get('sagas', { limit: '3', after: (await get('sagas', { limit: '3' })).next });
  expect(await get('sagas', { limit: '3', after: second.here })).toEqual(second);
});

describe('paging', () => {
  const letters = ENDED.map((id) => `keyless-${id}`);
  const discard = (filter: object) =>
    fetch(`${running.url}/api/dead-letters/discard`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ filter }),
    });
  beforeAll(async () => {
    const notes = ['at-once', 'singly'].flatMap((handler) =>
      letters.map((id) => noteOf(`${handler}-${id}`, 'dead-letter', { sagaId: null, handler })),
    );
    await journal(box, ...notes);
    await box.until('the dead letters', async () => (await get('dead-letters')).items.length === 15);
    await discard({ handler: 'at-once' });
    for (const id of letters) await discard({ id: `dead-singly-${id}` });
  });

  test.each<[string, Record<string, string>]>([
    ['sagas', {}],
    ['sagas', { time: 'ended' }],
    ['sagas', { id: 'ended-' }],
    ['dead-letters', {}],
    ['repairs', {}],
    ['repairs/1/dead-letters', {}],
  ])('goes through %s %j and back by the same pages', async (path, filter) => {
    const read = async (cursor: object) => {
      const { items, next, previous } = await get(path, { ...filter, limit: '3', ...cursor });
      return { ids: idsOf({ items }), next, previous };
    };
    const pages = [await read({})];
    for (let after; (after = pages.at(-1)?.next);) pages.push(await read({ after }));
    expect(pages.length).toBeGreaterThan(2);
    expect(pages.flatMap(({ ids }) => ids)).toEqual(idsOf(await get(path, filter)));
    expect(pages[0]?.previous).toBeUndefined();
    for (const [n, { previous }] of pages.slice(1).entries())
      expect(await read({ before: previous })).toEqual(pages[n]);
  });
});

test.each([
  [UUID.toUpperCase(), UUID],
  [` "${UUID}",\n`, UUID],
  [`\u200b${UUID.replaceAll('-', '\u2011')}.`, UUID],
  [`https://shop.example/orders/${UUID}/items`, UUID],
  ['{"sagaId":"ended-a","level":50}', 'ended-a'],
  ['TRIP_ABC', 'Trip_AbC'],
  ['trip_abc', 'Trip_AbC'],
  ['(trip)', 'trip'],
  ['trip-', 'trip-'],
  ['#7', '#7'],
  ['été', 'ÉTÉ'],
])('a search for %j finds %s', async (text, id) => {
  expect(await get('search', { text })).toEqual({ id, isWhole: true });
});

test.each([
  ['0B9E6…', '0b9e6'],
  ['ENDED-', 'ended-'],
  ['.', null],
  ['%', null],
  ['the end', null],
])('a search for %j finds no whole id, and the start %s', async (text, id) => {
  expect(await get('search', { text })).toEqual({ id, isWhole: false });
});

test('a count that stops short says so', async () => {
  await box.query(
    database,
    `insert into console.sagas (id, flow, status, started_at, reached)
     select 'many-' || n, 'trip', 'completed', '2020-01-01', '{}' from generate_series(1, 10001) n`,
  );
  expect(await get('saga-counts', { to: minute(1) })).toMatchObject({
    all: { count: 10_001, isExact: false },
    completed: { count: 10_000, isExact: false },
    cancelled: { count: 1, isExact: true },
  });
});
