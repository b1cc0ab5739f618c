import type { EventType, OutgoingRecord } from '@quadrille/core';
import { kafkaAdmin, kafkaTransport } from '@quadrille/core/internal/cluster';
import { type Sandbox, sandbox } from '@quadrille/testing';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type ConsoleOptions, type RunningConsole, startConsole } from '../src/index.ts';
import { announce, Asked, Booked, Dropped, Held, journal, noteOf, Released, seats, trips } from './trip.ts';

let box: Sandbox;
let database: string;
let running: RunningConsole;
let original: OutgoingRecord[];
const logger = pino({ enabled: false });
const rome = { city: 'Rome' };
const longAgo = new Date(Date.now() - 40 * 86_400_000).toISOString();
const old = { ce_time: longAgo, ce_sagastart: longAgo };
/** More than one batch. */
const MANY = 520;
const KEPT = ['dead-letter', 'owed-a-confirm', 'owed-an-undo', 'recent', 'redriven-today', 'running'];

const start = (options: Partial<ConsoleOptions> = {}) =>
  startConsole({ ...box.cluster, database, port: 0, stuckAfter: '1h', logger, ...options });
const get = async (path: string) => JSON.parse(await (await fetch(`${running.url}/api/${path}`)).text());
const listed = async (filter = '') =>
  (await get(`sagas?limit=1000${filter}`)).items.map(({ id }: { id: string }) => id).toSorted();
const expectSoon = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: 30_000 });
const column = async (sql: string) => (await box.query(database, sql)).flatMap((row) => Object.values(row));
const send = (id: string, events: EventType<typeof rome>[], headers: Record<string, string> = old) =>
  Promise.all(events.map((event) => box.send(event, id, rome, headers)));

/** Commits the offsets that the two services would have, had they read everything so far. */
async function servicesReadAll() {
  const [admin, transport] = [
    kafkaAdmin(box.cluster.kafka, logger),
    kafkaTransport(box.cluster.kafka, logger),
  ];
  const logs = await transport.offsets([Asked, Held, Booked, Dropped].map(({ name }) => box.prefix + name));
  const offsets = logs.map(({ topic, partition, end }) => ({ topic, partition, offset: end }));
  await Promise.all([seats, trips].map(({ name }) => admin.setGroupOffsets(box.prefix + name, offsets)));
  await Promise.all([admin.close(), transport.close()]);
}

/** One partition to a topic, so whatever was sent before this has been read too. */
async function untilRead(marker: string) {
  await send(marker, [Asked, Held, Booked, Dropped], {});
  await journal(box, noteOf(marker, 'recovered'));
  await expectSoon(async () => (await get(`sagas/${marker}`)).timeline?.length).toBe(5);
}

beforeAll(async () => {
  box = await sandbox([trips, seats], { partitions: 1 });
  database = await box.createDatabase();
  await Promise.all([announce(box, trips), announce(box, seats)]);
  original = await send('completed', [Asked, Held, Booked]);
  for (const [index, event] of [Asked, Held, Booked].entries())
    await box.sendRaw(
      event,
      ...Array.from({ length: MANY }, (_, n) => ({ ...original[index], key: `many-${n}` })),
    );
  await Promise.all([
    send('cancelled', [Asked, Held, Dropped, Released]),
    send('running', [Asked]),
    send('owed-an-undo', [Asked, Held, Dropped]),
    send('dead-letter', [Asked, Held, Booked]),
    send('redriven-today', [Asked, Held, Booked]),
    send('recent', [Asked, Held, Booked], {}),
    journal(
      box,
      noteOf('dead-letter', 'dead-letter', { work: 'confirm', time: longAgo }),
      noteOf('redriven-today', 'recovered', { work: 'confirm' }),
      noteOf('no-saga', 'recovered', { time: longAgo }),
      noteOf('no-saga-but-dead', 'dead-letter', { time: longAgo }),
    ),
  ]);
  await servicesReadAll();
  await send('owed-a-confirm', [Asked, Held, Booked]);
  running = await start();
});
afterAll(async () => {
  await running?.stop();
  await box?.close();
});

test('by default every saga is kept', async () => {
  await expectSoon(() => get('overview')).toMatchObject({
    tracker: { behind: 0, current: true },
    counts: { completed: MANY + 4, cancelled: 1 },
    deletedBefore: null,
  });
});

test('only sagas that are long over are deleted, and the counts follow', async () => {
  await running.stop();
  running = await start({ keepSagasFor: '30d' });
  await expectSoon(listed).toEqual(KEPT);
  expect(await column('select distinct saga_id from console.records order by 1')).toEqual(
    [...KEPT, 'no-saga-but-dead'].toSorted(),
  );
  const { counts, flows, deletedBefore } = await get('overview');
  expect(counts).toEqual({ running: 1, compensating: 1, 'needs-attention': 1, completed: 3, cancelled: 0 });
  expect(flows[0].events).toContainEqual(expect.objectContaining({ id: 'trip.held', count: 5 }));
  expect(Math.round((Date.now() - Date.parse(deletedBefore)) / 86_400_000)).toBe(30);
  expect(await get('sagas/completed')).toMatchObject({
    status: 410,
    detail: expect.stringContaining('does not keep sagas so old'),
  });
  expect(await get('search?text=COMPLETED')).toEqual({ id: 'completed', isWhole: true });
});

test('a late or replayed event brings no deleted saga back, even once the setting is off', async () => {
  await running.stop();
  running = await start();
  await box.sendRaw(Asked, original[0]!);
  await send('many-1', [Held], { ce_sagastart: longAgo });
  await send('many-2', [Asked, Held], {});
  await send('many-3', [Held], { ce_sagastart: new Date().toISOString() });
  await journal(
    box,
    noteOf('many-4', 'retry', { attempt: 9, nextAt: longAgo, stuck: true, flow: 'trip', time: longAgo }),
  );
  await untilRead('marker');
  expect(await listed()).toEqual([...KEPT, 'marker'].toSorted());
  expect(await get('sagas/many-2')).toMatchObject({ status: 410 });
  expect(await get('overview')).toMatchObject({ counts: { running: 1 }, deletedBefore: expect.any(String) });
});

test("a deleted saga's id shows a new saga, and work that fails today", async () => {
  await send('many-3', [Asked], { ce_sagastart: new Date().toISOString() });
  await expectSoon(() => get('sagas/many-3')).toMatchObject({ waitingOn: [{ event: 'trip.booked' }] });
  await journal(box, noteOf('many-5', 'dead-letter', { flow: 'trip' }));
  await expectSoon(() => listed('&id=many')).toEqual(['many-3', 'many-5']);
  await journal(box, noteOf('many-5', 'discarded', { requestedBy: 'operator-1' }));
  await expectSoon(() => listed('&id=many')).toEqual(['many-3']);
});

test('an older console, which folds each saga that its insert returns, is given no deleted one', async () => {
  const sagaStart = Date.parse(longAgo);
  const added = await column(`insert into console.records values
    ('many-6', 'late', 'event', '{"sagaStart": ${sagaStart}}'), ('many-7', 'bare', 'event', '{}'),
    ('many-2', 'note', 'note', '{}'), ('many-8', 'anew', 'event', '{"sagaStart": ${Date.now()}}'),
    ('unseen', 'bare', 'event', '{}') on conflict do nothing returning saga_id`);
  expect(added).toEqual(['many-8', 'unseen']);
});

test.each([
  ['0d', 'leave it unset'],
  ['30 days', 'Write a number and a unit'],
])('%s is refused', (keepSagasFor, remedy) =>
  expect(start({ keepSagasFor: keepSagasFor as '1d' })).rejects.toThrow(remedy),
);
