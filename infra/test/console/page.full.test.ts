import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ORDERS, type TrackedShop, trackedShop } from '../../src/console/tracked-shop.ts';
import { launchChromium } from './browser.ts';

const STUCK = 400;
const FAULT = 'The ledger is closed <img src=x onerror="document.title=`owned`">';

let tracked: TrackedShop;
let browser: Browser;
let page: Page;
let stuckIds: string[];
const pageErrors: string[] = [];
const origins = new Set<string>();

const see = (text: string | RegExp) => page.getByText(text).first().waitFor();
const textOf = (selector: string) => page.locator(selector).first().innerText();

beforeAll(async () => {
  // No deadline can pass during the test, so only the redrive can end these sagas.
  tracked = await trackedShop({ ORDER_DEADLINE: '1h', RETRY_SCHEDULE: '20ms', STUCK_AFTER: '3s' });
  browser = await launchChromium();
  page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => pageErrors.push(error.message));
  page.on(
    'console',
    (message) => message.text().includes('Content Security Policy') && pageErrors.push(message.text()),
  );
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
}, 120_000);
afterAll(async () => {
  await browser?.close();
  await tracked?.close();
});

test('a broken handler shows up by itself: who owes what, and why', { timeout: 120_000 }, async () => {
  await page.goto(tracked.console.url);
  await see('No saga is stuck');
  await tracked.breakPayments(FAULT);
  const orders = await Promise.all(
    Array.from({ length: STUCK }, () => tracked.shop.client.place(ORDERS.completes)),
  );
  stuckIds = orders.map(({ id }) => id);

  await page.getByRole('button', { name: `Redrive ${STUCK}`, exact: true }).waitFor();
  await see(`${STUCK} sagas are stuck`);
  expect(await page.locator('.incident').count()).toBe(1);
  expect(await textOf('.incident .title')).toMatch(/payment\s+owes\s+payment\.charged\s+Dead letter/);
  expect(stuckIds.map((id) => `Such as: ${FAULT} (order ${id})`)).toContain(await textOf('.incident .cause'));
});

test('the keyboard leads to a timeline, whose link can be shared', async () => {
  await page.keyboard.press('j');
  await page.keyboard.press('Enter');
  await page.locator('tbody tr').first().waitFor();
  await page.getByLabel('from', { exact: true }).fill('2999-01-01T00:00');
  await see('No saga matches');
  await page.keyboard.press('Escape');
  await page.keyboard.press('/');
  await page.keyboard.type(` ${stuckIds[0]} \n`);
  await see('Waiting on');

  await page.reload();
  await see('Attempt 1 failed');
  expect(await page.locator('.lanes div').allInnerTexts()).toEqual(['order', 'inventory', 'payment']);
  expect(await textOf('.cause')).toBe(`${FAULT} (order ${stuckIds[0]})`);
  await page.keyboard.press('j');
  await page.keyboard.press('Enter');
  expect(JSON.parse(await textOf('details[open] pre'))).toMatchObject({ customerId: 'customer-1' });
  expect(await page.locator('main img').count()).toBe(0);
});

test('a page on another port can neither read nor discard', async () => {
  const api = `${tracked.console.url}/api`;
  const deadLetter = JSON.parse(await (await fetch(`${api}/dead-letters`)).text()).items[0].id;
  const site = createServer((_, response) => response.end('Another site')).listen(0, '127.0.0.1');
  await once(site, 'listening');
  const other = await browser.newPage();
  try {
    await other.goto(`http://127.0.0.1:${(site.address() as AddressInfo).port}`);
    const read = await other.evaluate(
      async ([list, discard]) => {
        await fetch(discard, { method: 'POST', mode: 'no-cors' }).catch(() => {});
        return fetch(list).then(
          () => 'read',
          () => 'refused',
        );
      },
      [`${api}/sagas`, `${api}/dead-letters/${deadLetter}/discard`] as const,
    );
    expect(read).toBe('refused');
    expect(await (await fetch(`${api}/repairs`)).json()).toMatchObject({ items: [] });
  } finally {
    await other.close();
    site.close();
  }
});

test('once it is mended, one action completes them all', { timeout: 120_000 }, async () => {
  await tracked.mendPayments();
  await page.keyboard.press('1');
  await page.getByRole('button', { name: `Redrive ${STUCK}`, exact: true }).click();
  await page.getByLabel('Your name').fill('operator-1');
  await page.getByRole('button', { name: `Redrive ${STUCK} dead letters` }).click();

  await page.getByRole('link', { name: `Completed ${STUCK}` }).waitFor();
  await see('No saga is stuck');
  for (const id of stuckIds)
    expect(await tracked.shop.client.order(id)).toMatchObject({ status: 'completed' });
  expect(await tracked.shop.client.balance('customer-1')).toBe(100_000_000 - STUCK * 2500);

  await page.keyboard.press('4');
  await see(`${STUCK} mended`);
  await see(/by operator-1/);
  await page.keyboard.press('3');
  await see('No dead letters here');
});

test('a service that is down is named, though it reports nothing', async () => {
  await page.keyboard.press('1');
  await tracked.shop.process('points').stop();
  const { id } = await tracked.shop.client.place(ORDERS.completes);
  await see(/unread events? and reports no failure/);
  await page.locator('.incident', { hasText: /points\s+owes\s+points\.awarded\s+No answer/ }).waitFor();

  await tracked.shop.client.send('order', 'POST', `/orders/${id}/cancel`);
  await page.goto(`${tracked.console.url}/#/saga?id=${id}`);
  await see('payment.refunded');
  await tracked.shop.process('points').start();
  await expect.poll(() => textOf('h1 .badge'), { timeout: 30_000 }).toBe('Cancelled');
});

test('the page says when the console is down, and asks for its token', async () => {
  await tracked.console.stop();
  await see('The console is not answering.');
  await tracked.console.start({ API_TOKEN: 'sesame' });
  await page.getByLabel('Token').fill('wrong');
  await page.keyboard.press('Enter');
  await see('did not accept that token');
  await page.getByLabel('Token').fill(' sesame ');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: 'Timeline' }).waitFor();

  expect(pageErrors).toEqual([]);
  expect([...origins]).toEqual([tracked.console.url]);
});
