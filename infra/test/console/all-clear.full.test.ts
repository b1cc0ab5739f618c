import { InventoryDeducted, PaymentCharged } from '@shop/schemas';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { quadrille } from '../../../packages/cli/test/quadrille.ts';
import { ORDERS, type TrackedShop, trackedShop } from '../../src/console/tracked-shop.ts';
import { serviceEnvironment } from '../../src/shop/shop.ts';
import { launchChromium } from './browser.ts';
import { linksFor } from './links.ts';

// Each test begins with all well, makes something wrong or unknown, reads the page, and mends it.

let tracked: TrackedShop;
let links: Awaited<ReturnType<typeof linksFor>>;
let browser: Browser;
let page: Page;
const pageErrors: string[] = [];

const see = (text: string | RegExp) => page.getByText(text).first().waitFor();
const open = (place = '') => page.goto(`${tracked.console.url}/#/${place}`);
const statusIs = (label: string) => page.locator('header').getByText(label, { exact: true }).waitFor();
const cli = (...args: string[]) =>
  quadrille(args, { env: serviceEnvironment(tracked.box.cluster, tracked.box.prefix) });

async function expectNoAllClear(label: string, cause: string | RegExp) {
  await see(cause);
  await statusIs(label);
  expect(await page.locator('body').innerText()).not.toMatch(/No saga is stuck|\bLive\b/);
  expect(await page.title()).toContain(label.toLowerCase());
}

async function expectAllClear() {
  await open();
  await see('No saga is stuck');
  await statusIs('Live');
  expect(pageErrors).toEqual([]);
}

async function signIn(token: string) {
  await page.getByLabel('Token').fill(token);
  await page.keyboard.press('Enter');
}

beforeAll(async () => {
  const env = { STUCK_AFTER: '1s', GATEWAY_TIMEOUT: '200ms', GATEWAY_SETTLE: '100ms' };
  [tracked, browser] = await Promise.all([trackedShop(env), launchChromium()]);
  links = await linksFor(tracked);
  await tracked.console.stop();
  await tracked.console.start({ ...links.env, API_TOKEN: 'sesame' });
  page = await browser.newPage();
  page.setDefaultTimeout(40_000);
  page.on('pageerror', (error) => pageErrors.push(error.message));
}, 120_000);
afterAll(async () => {
  await browser?.close();
  links?.close();
  await tracked?.close();
});

describe('when the console cannot know', () => {
  test('while Postgres hangs, the right token is accepted and Postgres is named', async () => {
    links.postgres.loseReplies();
    await open();
    await signIn('sésame…');
    await see('did not accept that token');
    await tracked.box.until('the console to notice', () => tracked.console.problem());
    await signIn('sesame');
    await expectNoAllClear('Not live', /Postgres has not answered/);
    links.postgres.mend();
    await expectAllClear();
  });

  test('Kafka and the registry are named, and an empty list is no promise', async () => {
    links.registry.cut();
    await expectNoAllClear('Not live', /schema registry at .* cannot be reached/);
    links.kafka.cut();
    await expectNoAllClear('Not live', /Kafka .*schema registry/);
    expect(await page.getByText('Up to date').count()).toBe(0);
    await open('dead-letters');
    await see(/No dead letters.*as far as the console knows/);
    links.registry.mend();
    links.kafka.mend();
    await expectAllClear();
  });

  test('one record that it has not stored is enough', async () => {
    const sql = (text: string) => tracked.box.query(tracked.consoleDatabase, text);
    await sql('create table public.held as select');
    await sql(`create function public.hold() returns trigger language plpgsql as
      $$ begin while exists (select from public.held) loop perform pg_sleep(0.1); end loop; return null; end $$`);
    await sql('create trigger hold before insert on console.offsets execute function public.hold()');
    await tracked.shop.client.placeAndWait(ORDERS.completes);
    await expectNoAllClear('Catching up', 'Cannot tell whether any saga is stuck');
    await sql('delete from public.held');
    await expectAllClear();
  });

  test("a saga's page whose own request fails is not live", async () => {
    const { id } = await tracked.shop.client.placeAndWait(ORDERS.completes);
    await open(`saga?id=${id}`);
    await see('order.completed');
    await page.route('**/api/sagas/*', (route) => route.fulfill({ status: 502, body: 'Bad gateway' }));
    await expectNoAllClear('Not live', /out of date.* answered 502/);
    await page.unrouteAll();
    links.postgres.cut();
    await expectNoAllClear('Not live', /out of date.* Postgres is unavailable/);
    links.postgres.mend();
    await expectAllClear();
  });
});

describe('when a service owes what no event shows', () => {
  test('a call with no verdict is counted, and no refund is owed for it', async () => {
    const { client } = tracked.shop;
    const card = { ...ORDERS.completes, customerId: 'hang-1', payment: 'card' as const };
    const { id } = await client.place(card);
    await open(`saga?id=${id}`);
    await see(/([4-9]|\d\d) calls so far, with no verdict/);
    tracked.shop.process('gateway').signal('SIGSTOP');
    await tracked.box.until('a lookup to fail', async () =>
      (await tracked.box.notes(id)).some(({ type }) => type === 'retry'),
    );
    await client.send('order', 'POST', `/orders/${id}/cancel`);
    await see(/payment\s+has yet to find out whether\s+charge-payment\s+took effect/);
    expect(await page.locator('main').innerText()).not.toMatch(/payment\.refunded|next is in/);
    tracked.shop.process('gateway').signal('SIGCONT');
    await page.locator('h1').getByText('Cancelled').waitFor();
  });

  test('a junk record leaves nothing behind once it is discarded', async () => {
    await tracked.box.sendRaw(InventoryDeducted, { key: 'junk', value: Buffer.from('not Avro') });
    await open('saga?id=junk');
    await page.getByRole('button', { name: 'Discard', exact: true }).click();
    await page
      .getByRole('dialog')
      .getByRole('button', { name: /^Discard/ })
      .click();
    await see('Not found');
    await expectAllClear();
    await page.getByRole('link', { name: 'Running 0' }).waitFor();
  });

  test('a frozen service still has to answer for cancelled sagas, and a stopped one to confirm', async () => {
    const { shop, box } = tracked;
    const [order, inventory, payment, points] = ['order', 'inventory', 'payment', 'points'].map((name) =>
      shop.process(name),
    );
    points!.signal('SIGSTOP');
    const { id } = await shop.client.place(ORDERS.completes);
    await box.waitFor(PaymentCharged, id);
    await inventory!.stop();
    points!.signal('SIGCONT');
    await expectNoAllClear('Service silent', 'inventory is down or behind.');
    await see(/inventory\s+has yet to confirm\s+deduct-stock/);
    const [stuck] = await Promise.all([cli('sagas', '--stuck', '--patience', '1s'), open(`saga?id=${id}`)]);
    await see(/inventory\s+has yet to confirm\s+deduct-stock/);
    expect(stuck.stdout).toMatch(/1 +inventory\/deduct-stock +a confirm +silent/);
    expect(stuck).toMatchObject({ code: 1, stderr: expect.stringContaining('inventory is down or behind') });

    await Promise.all([inventory!.start(), order!.stop().then(() => order!.start({ ORDER_DEADLINE: '2s' }))]);
    await expectAllClear();
    payment!.signal('SIGSTOP');
    await Promise.all(Array.from({ length: 30 }, () => shop.client.place(ORDERS.completes)));
    await page.getByRole('link', { name: 'Compensating 30' }).waitFor();
    await page
      .locator('.incident', { hasText: /30 sagas.*payment\s+has yet to say whether\s+charge-payment\s+ran/ })
      .waitFor();
    await expectNoAllClear('Service silent', '30 sagas are stuck');
    expect((await cli('sagas', '--stuck', '--patience', '1s')).stdout).toMatch(
      /30 +payment\/charge-payment +word of whether it ran/,
    );
    payment!.signal('SIGCONT');
    await expectAllClear();
  }, 120_000);
});
