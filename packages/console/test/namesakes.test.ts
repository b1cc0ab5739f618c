import { event, flow, participant } from '@quadrille/core';
import { type Sandbox, sandbox } from '@quadrille/testing';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type RunningConsole, startConsole } from '../src/index.ts';
import { announce, Asked, Dropped, Held, journal, noteOf, seats, trips } from './trip.ts';

const [Claimed, Checked, Paid] = [event('claim.made'), event('claim.checked'), event('claim.paid')];
const claim = flow('claim', { version: 1, starts: Claimed, completes: Paid, cancels: event('claim.denied') });
const claims = participant('claims');
claims.origin(claim, {
  complete: { on: Checked, run: () => ({}) },
  cancel: { on: [], deadline: '1h', run: () => ({}) },
});

let box: Sandbox;
let running: RunningConsole;
const get = async (path: string) => JSON.parse(await (await fetch(`${running.url}/api/${path}`)).text());
const expectSoon = (path: string) => expect.poll(() => get(path), { timeout: 20_000 });

beforeAll(async () => {
  box = await sandbox([trips, seats, claims], { partitions: 1 });
  await Promise.all([trips, seats, claims].map((who) => announce(box, who)));
  const earlier = { ce_time: new Date(Date.now() - 1000).toISOString() };
  await Promise.all([
    ...[Asked, Held, Dropped].map((each) => box.send(each, 'shared', { city: 'Rome' }, earlier)),
    ...[Claimed, Checked, Paid].map((each) => box.send(each, 'shared', {})),
    box.send(Asked, '..', { city: 'Rome' }, earlier),
    box.send(Claimed, '..', {}),
    journal(
      box,
      noteOf('shared', 'retry', {
        flow: 'trip',
        work: 'undo',
        attempt: 9,
        nextAt: earlier.ce_time,
        stuck: true,
      }),
      noteOf('no-saga', 'dead-letter', { work: 'react', cause: { kind: 'corrupt', message: 'Cut short' } }),
    ),
  ]);
  const database = await box.createDatabase();
  running = await startConsole({
    ...box.cluster,
    database,
    port: 0,
    stuckAfter: '1h',
    logger: pino({ enabled: false }),
  });
});
afterAll(async () => {
  await running?.stop();
  await box?.close();
});

test('a saga that has completed does not hide a stuck one with the same id', async () => {
  await expectSoon('sagas/shared').toMatchObject({
    flow: 'trip',
    status: 'needs-attention',
    namesakes: [{ flow: 'claim', status: 'completed' }],
  });
  await expectSoon('overview').toMatchObject({
    stuckSagas: 1,
    stuck: [{ participant: 'seats', state: 'stuck' }],
  });
  expect(await get('sagas/shared?flow=claim')).toMatchObject({ status: 'completed', holdups: [] });
  expect(await get('sagas/shared?flow=other')).toMatchObject({
    status: 404,
    detail: expect.stringContaining('trip, claim'),
  });
});

test('an id is found by the holdups of each of its flows, and opens even if it is no step of a path', async () => {
  await expectSoon('saga?id=..').toMatchObject({ id: '..', flow: 'claim', namesakes: [{ flow: 'trip' }] });
  expect(await get('sagas?flow=trip&owes=trip.held')).toMatchObject({ items: [{ id: '..' }] });
  expect(await get('sagas?flow=claim&owes=trip.held')).toMatchObject({ items: [] });
});

test('a dead letter says whether its key is that of a saga', async () => {
  await expectSoon('dead-letters').toMatchObject({ items: [{ sagaId: 'no-saga', hasSaga: false }] });
  expect(await get('dead-letters/causes')).toMatchObject({
    items: [{ kind: 'corrupt', example: 'Cut short' }],
  });
});
