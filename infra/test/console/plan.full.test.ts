import { startConsole } from '@quadrille/console';
import { participant, plan } from '@quadrille/core';
import { sandbox } from '@quadrille/testing';
import { pino } from 'pino';
import { afterAll, expect, test } from 'vitest';
import { jsonLines } from '../../../packages/cli/test/operate/system.ts';
import { quadrille } from '../../../packages/cli/test/quadrille.ts';
import { Booked, commands, Dropped, tripFlow } from '../../../packages/core/test/plans/trip.ts';
import { launchChromium } from './browser.ts';
import { numbersAndRows } from './numbers.ts';

// A plan on real servers, as the console and the CLI show it. Each test begins where the last one ended.

/** Enough for more records than the console reads in company. */
const ROOMS = 600;
const SLOW = { timeout: 180_000 };

const [desk, hotel, bank] = [participant('desk'), participant('hotel'), participant('bank')];
const one = () => ({ n: 1 });
const trip = desk.orchestrate(tripFlow, {
  plan: plan(tripFlow)
    .each(
      'rooms',
      ({ start }) => start.rooms,
      (each) => each.ask('room', commands.room, ({ item }) => ({ n: item })),
    )
    .ask('card', commands.card, one)
    .when(
      'doubtful',
      ({ start }) => start.isDoubtful,
      (then) => then.ask('review', commands.review, one, { timeout: '48h' }),
    )
    .pivot('ticket', commands.ticket, one)
    .ask('payout', commands.payout, one),
  deadline: '5d',
  complete: { run: one },
  cancel: { run: one },
});
let isJammed = true;
hotel.serve(tripFlow, 'hold', {
  command: commands.room,
  undo: 'nothing',
  run: ({ data, succeed }) => succeed(data),
});
hotel.serve(tripFlow, 'print', {
  command: commands.ticket,
  phase: 'pivot',
  retry: [],
  run({ data, succeed }) {
    if (isJammed) throw new Error('The printer is jammed');
    return succeed(data);
  },
});
bank.serve(tripFlow, 'hold-card', {
  command: commands.card,
  undo: 'nothing',
  run: ({ data, succeed }) => succeed(data),
});
bank.serve(tripFlow, 'review', { command: commands.review, undo: 'nothing', run: ({ wait }) => wait() });
bank.serve(tripFlow, 'pay', {
  command: commands.payout,
  phase: 'after-pivot',
  run: ({ data, succeed }) => succeed(data),
});

const box = await sandbox([desk, hotel, bank]);
const [origin, banking] = await Promise.all([box.start(desk), box.start(bank), box.start(hotel)]);
const running = await startConsole({
  ...box.cluster,
  database: await box.createDatabase(),
  port: 0,
  stuckAfter: '1s',
  logger: pino({ level: process.env.LOG_LEVEL ?? 'silent' }),
});
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1500, height: 1100 } });
const pageErrors: string[] = [];
page.setDefaultTimeout(150_000);
page.on('pageerror', (error) => pageErrors.push(error.message));
afterAll(async () => {
  await browser.close();
  await running.stop();
  await box.close();
});

const cli = (...args: string[]) => quadrille(args, { env: box.env(desk) });
const see = (text: string | RegExp) => page.getByText(text).first().waitFor();
const open = (link: string) => page.goto(`${running.url}/#/${link}`);
const begin = (id: string, rooms: number, isDoubtful: boolean) =>
  origin.transaction((tx) => origin.begin(tx, trip, id, { rooms: [...Array(rooms).keys()], isDoubtful }));

test('a saga of many branches that waits for a person is readable, and is not stuck', SLOW, async () => {
  await begin('big', ROOMS, true);
  await open('saga?id=big');
  await see(/awaits a verdict from outside, for up to 47 h/);
  await see(`${ROOMS} done`);
  await see(`Showing branches 0, 1, 2, 3, 4 of ${ROOMS.toLocaleString('en')}`);
  expect(await page.locator('.timeline details').count()).toBe(15);
  // SHOT big

  await page.getByLabel('Branch', { exact: true }).fill('417');
  await page.keyboard.press('Enter');
  await see('room/417');
  await open('');
  await see('No saga is stuck');
  await see('each of rooms');
  expect(await cli('sagas', '--stuck', '--patience', '1ms')).toMatchObject({ code: 0 });
});

test('a dead service holds up the undos behind it', SLOW, async () => {
  await banking.stop();
  await origin.transaction((tx) => origin.cancel(tx, trip, 'big', 'No longer wanted.'));
  await see('The undos of all earlier steps wait behind it.');
  const { numbers, rows } = await numbersAndRows(page);
  expect(numbers).toContainEqual([expect.stringContaining('ask=review'), 1]);
  expect(rows).toEqual(numbers);
  // SHOT overview
  await page.getByRole('link', { name: 'See one' }).click();
  await see(`${ROOMS + 1} undos cannot start`);
  expect(await page.locator('.title').first().innerText()).toMatch(
    /bank\s+owes\s+review\.undone\s+for\s+review/,
  );
  // SHOT held

  const [stuck, timeline] = await Promise.all([
    cli('sagas', '--stuck', '--patience', '1ms'),
    cli('sagas', 'big'),
  ]);
  expect(stuck.stdout).toMatch(/bank\/review +review\.undone +silent .* big for review/);
  expect(timeline.stdout).toMatch(/hotel\/hold +room\/417 +room\.done/);
  expect(timeline.stdout).toContain(
    `That holds up the undo for room/0, room/1, room/2 and ${ROOMS - 2} more.`,
  );
});

test('replay names each ask, and prints no event before what it waited for', SLOW, async () => {
  await box.start(bank);
  await see(`${ROOMS} taken back`);
  await box.waitFor(Dropped, 'big');
  const events = jsonLines((await cli('replay', '--saga', 'big', '--json')).stdout);
  const position = new Map(events.map(({ id }, index) => [id, index]));
  expect(events.filter(({ causationId }, index) => (position.get(causationId) ?? -1) > index)).toEqual([]);
  expect(new Set(events.flatMap(({ type, ask }) => (type === 'room.undone' ? ask : []))).size).toBe(ROOMS);
});

test('a discard at the pivot is refused, and nothing says that it was done', SLOW, async () => {
  await begin('jammed', 2, false);
  await open('saga?id=jammed');
  await see('It cannot be discarded');
  await see('At the pivot');
  expect(await page.getByRole('button', { name: 'Discard' }).isDisabled()).toBe(true);

  const headers = { 'content-type': 'application/json' };
  await fetch(`${running.url}/api/dead-letters/discard`, { method: 'POST', headers, body: '{"filter": {}}' });
  await see('Discard refused');
  // SHOT jammed
  await open('repairs');
  await see('1 refused, and left open');
  expect(await cli('dead-letters', 'discard', '--all', '--wait', '1m')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('not discarded'),
  });
  expect(JSON.parse((await cli('dead-letters', '--json')).stdout).items).toMatchObject([
    { ask: 'ticket', undiscardable: true },
  ]);

  isJammed = false;
  await open('dead-letters');
  await see('1 cannot be discarded');
  // SHOT letters
  await page.getByRole('button', { name: 'Redrive 1', exact: true }).click();
  await page.getByRole('button', { name: 'Redrive 1 dead letter' }).click();
  await box.waitFor(Booked, 'jammed');
  await see('No dead letters here');
  expect(pageErrors).toEqual([]);
});
