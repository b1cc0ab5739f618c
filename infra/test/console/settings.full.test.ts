import { type RunningConsole, startConsole } from '@quadrille/console';
import { type Sandbox, sandbox } from '@quadrille/testing';
import { pino } from 'pino';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  announce,
  Asked,
  Booked,
  journal,
  noteOf,
  seats,
  trips,
} from '../../../packages/console/test/trip.ts';
import { launchChromium } from './browser.ts';

const REPAIRS = /redrive|discard|stop/i;

let box: Sandbox;
let running: RunningConsole;
let browser: Browser;

beforeAll(async () => {
  box = await sandbox([trips, seats], { partitions: 1 });
  await Promise.all([announce(box, trips), announce(box, seats)]);
  for (const event of [Asked, Booked])
    await box.send(event, 'old', { city: 'Rome' }, { ce_time: '2020-01-01T00:00:00Z' });
  await box.send(Asked, 'stuck', { city: 'Rome' });
  await journal(box, noteOf('stuck', 'dead-letter'));
  running = await startConsole({
    ...box.cluster,
    database: await box.createDatabase(),
    port: 0,
    token: 'sesame',
    readOnlyToken: 'peek',
    keepSagasFor: '1s',
    logger: pino({ enabled: false }),
  });
  browser = await launchChromium();
}, 120_000);
afterAll(async () => {
  await browser?.close();
  await running?.stop();
  await box?.close();
});

async function openWith(token: string) {
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  await page.goto(running.url);
  await page.getByLabel('Token').fill(token);
  await page.keyboard.press('Enter');
  await page.getByRole('navigation', { name: 'Main' }).waitFor();
  return page;
}

/** On each page that shows the dead letter, whether it offers a repair. */
async function offersOn(page: Page) {
  const offers = [];
  for (const [path, sign] of [
    ['', '1 saga is stuck'],
    ['dead-letters', 'No seat map for stuck'],
    ['saga?id=stuck', 'Waiting on'],
  ]) {
    await page.goto(`${running.url}/#/${path}`);
    await page.getByText(sign!).first().waitFor();
    offers.push((await page.getByRole('button', { name: REPAIRS }).count()) > 0);
  }
  return offers;
}

test(
  'the page offers repairs to the API token, and none to the read-only one',
  { timeout: 120_000 },
  async () => {
    const [operator, support] = [await openWith('sesame'), await openWith('peek')];
    expect(await offersOn(operator)).toEqual([true, true, true]);
    expect(await offersOn(support)).toEqual([false, false, false]);
    expect(await operator.getByText('Read-only').count()).toBe(0);
    expect(await support.getByText('Read-only').count()).toBe(1);
  },
);

test('a read-only token cannot stop a repair either', { timeout: 120_000 }, async () => {
  const letters = Array.from({ length: 200 }, (_, n) =>
    noteOf(`slow-${n}`, 'dead-letter', { handler: 'slow' }),
  );
  await journal(box, ...letters);
  const [operator, support] = [await openWith('sesame'), await openWith('peek')];
  await operator.getByText('201 dead letters').first().waitFor();
  const response = await fetch(`${running.url}/api/dead-letters/redrive`, {
    method: 'POST',
    headers: { authorization: 'Bearer sesame', 'content-type': 'application/json' },
    body: JSON.stringify({ filter: { handler: 'slow' }, rate: 1 }),
  });
  expect(response.status).toBe(202);
  await operator.getByRole('button', { name: 'Stop' }).waitFor();
  await support.getByText('Sending 1 a second').waitFor();
  expect(await support.getByRole('button', { name: REPAIRS }).count()).toBe(0);
});

test('the page says that older sagas are not kept', { timeout: 120_000 }, async () => {
  const page = await openWith('peek');
  for (const path of ['', 'sagas']) {
    await page.goto(`${running.url}/#/${path}`);
    await page.getByRole('note').getByText('are not kept').waitFor();
  }
  await page.goto(`${running.url}/#/saga?id=old`);
  await page.getByText('This saga was over by 2020-01-01 00:00 UTC').waitFor();
  expect(await page.getByText(/keeps trying|out of date/).count()).toBe(0);
});
