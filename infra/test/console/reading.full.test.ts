import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { ORDERS, type TrackedShop, trackedShop } from '../../src/console/tracked-shop.ts';
import { launchChromium } from './browser.ts';
import { countRows, numbersAndRows } from './numbers.ts';

// Lists, links and narrow windows, on a shop where one stopped handler owes two different events.

const COMPLETED = 105;
const WINDOW = { width: 1280, height: 720 };

let tracked: TrackedShop;
let browser: Browser;
let page: Page;
let refunded: string;
let midway: string;
const pageErrors: string[] = [];

const see = (text: string | RegExp) => page.getByText(text).first().waitFor();
const expectSoon = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: 20_000 });
const ids = () => page.locator('tbody a.id').allInnerTexts();
const tabs = () => page.locator('.tabs a').allInnerTexts();
const many = <Value>(length: number, make: () => Promise<Value>) => Promise.all(Array.from({ length }, make));
const counts = async () => JSON.parse(await (await fetch(`${tracked.console.url}/api/saga-counts`)).text());
async function open(link: string) {
  await page.goto('about:blank');
  await page.goto(`${tracked.console.url}/#/${link}`);
  await page.locator('main h1, main .empty').first().waitFor();
}

beforeAll(async () => {
  tracked = await trackedShop({ ORDER_DEADLINE: '1h', STUCK_AFTER: '1s' });
  const { box, shop } = tracked;
  browser = await launchChromium();
  page = await browser.newPage({ viewport: WINDOW, timezoneId: 'Asia/Kolkata', locale: 'en-US' });
  page.setDefaultTimeout(20_000);
  page.on('pageerror', (error) => pageErrors.push(error.message));

  await many(COMPLETED, () => shop.client.placeAndWait(ORDERS.completes));
  await many(2, () => shop.client.placeAndWait(ORDERS.outOfStock));
  midway = new Date().toISOString();
  refunded = (await shop.client.placeAndWait(ORDERS.refunded)).id;
  await box.until('the undos', async () => (await counts()).cancelled.count === 3);
  await shop.process('points').stop();
  const charged = await many(4, () => shop.client.place(ORDERS.completes));
  await box.until('four to wait for points', async () => {
    const answer = await fetch(`${tracked.console.url}/api/saga-counts?owes=points.awarded`);
    return JSON.parse(await answer.text()).all.count === 4;
  });
  await shop.process('payment').stop();
  for (const { id } of charged) await shop.client.send('order', 'POST', `/orders/${id}/cancel`);
  await many(7, () => shop.client.place(ORDERS.completes));
}, 120_000);
afterEach(() => page.setViewportSize(WINDOW));
afterAll(async () => {
  await browser?.close();
  await tracked?.close();
});

test('every number on the overview opens that many rows', async () => {
  await open('');
  await page.locator('.incident', { hasText: /^4 sagas.*payment\.refunded/ }).waitFor();
  await page.locator('.incident', { hasText: /^7 sagas.*payment\.charged/ }).waitFor();
  const { numbers, rows } = await numbersAndRows(page);
  expect(numbers.length).toBeGreaterThanOrEqual(10);
  expect(rows).toEqual(numbers);
});

test('tabs count under the filters', async () => {
  await open(`sagas?from=${midway}`);
  await expectSoon(tabs).toEqual(
    expect.arrayContaining(['All 12', 'Stuck 11', 'Completed 0', 'Cancelled 1']),
  );
  const { numbers, rows } = await numbersAndRows(page);
  expect([numbers.length, rows]).toEqual([7, numbers]);

  await page.getByLabel('List by').selectOption('Ended');
  await page.getByRole('columnheader', { name: 'Ended' }).waitFor();
  await expectSoon(tabs).toEqual(expect.arrayContaining(['All 5', 'Running 0']));
  expect(await countRows(page)).toBe(5);
});

test('a typed time is one entry of the history, and the field follows Back and Forward', async () => {
  await open('sagas');
  const field = page.getByLabel('from', { exact: true });
  await field.focus();
  await page.keyboard.type('01022999\t');
  await see('Not applied until');
  await page.keyboard.type('0545A');
  await page.keyboard.press('Shift+Tab');
  for (const _ of [1, 2, 3]) await page.keyboard.press('ArrowUp');
  await see('No saga matches');
  expect(new URL(page.url()).hash).toBe(`#/sagas?from=${encodeURIComponent('2999-01-02T00:18:00.000Z')}`);

  await page.goBack();
  await expectSoon(ids).toHaveLength(50);
  expect(await field.inputValue()).toBe('');
  await page.goForward();
  await see('No saga matches');
  expect(await field.inputValue()).toBe('2999-01-02T05:48');
});

test('times name their zone', async () => {
  await open('sagas');
  await see(/^Asia\/(Kolkata|Calcutta)$/);
  const time = page.locator('tbody time').first();
  const [day, clock, zone] = (await time.innerText()).split(' ');
  expect(zone).toBe('GMT+5:30');
  expect(new Date(`${day}T${clock}+05:30`).toISOString().slice(0, 19)).toBe(
    (await time.getAttribute('datetime'))?.slice(0, 19),
  );
});

test('paging goes both ways, and Back returns to the row that was opened', async () => {
  const turn = async (name: string, from: string[]) => {
    await page.getByRole('link', { name }).click();
    await expectSoon(async () => (await ids())[0] ?? from[0]).not.toBe(from[0]);
    return ids();
  };
  await open('sagas?status=completed');
  await expectSoon(ids).toHaveLength(50);
  const first = await ids();
  const second = await turn('Next', first);
  expect(await page.evaluate('scrollY')).toBe(0);
  const third = await turn('Next', second);
  expect(new Set([...first, ...second, ...third]).size).toBe(COMPLETED);
  expect(await turn('Previous', third)).toEqual(second);

  const row = page.getByRole('link', { name: second[35] });
  await row.scrollIntoViewIfNeeded();
  const { y } = (await row.boundingBox())!;
  await row.click();
  await page.getByRole('heading', { name: 'Timeline' }).waitFor();
  await page.goBack();
  await expectSoon(() => page.evaluate('document.activeElement.textContent')).toBe(second[35]);
  expect(Math.abs((await row.boundingBox())!.y - y)).toBeLessThan(2);

  await page.getByRole('link', { name: 'Previous' }).click();
  await page.waitForURL(/#\/sagas\?status=completed$/);
  await expectSoon(ids).toEqual(first);
});

test('Back finds a row that newer sagas have pushed off the page', async () => {
  await open('sagas');
  await expectSoon(ids).toHaveLength(50);
  const seen = await ids();
  await page.getByRole('link', { name: seen[49] }).click();
  const before = (await counts()).all.count;
  await tracked.shop.client.place(ORDERS.outOfStock);
  await expectSoon(counts).toMatchObject({ all: { count: before + 1 } });
  await page.goBack();
  await expectSoon(() => page.evaluate('document.activeElement.textContent')).toBe(seen[49]);
  expect(await ids()).toEqual(seen);
});

test('a search forgives capitals and punctuation, and no id blanks the page', async () => {
  const search = async (text: string) => {
    await page.getByLabel('Find a saga by id').fill(text);
    await page.keyboard.press('Enter');
  };
  await open('');
  await search(`"${refunded.toUpperCase()}",`);
  await page.getByRole('heading', { name: refunded }).waitFor();
  await search(`${refunded.slice(0, 13).toUpperCase()}…`);
  await expectSoon(ids).toEqual([refunded]);
  await search('.');
  await see('No saga matches');
  for (const id of ['.', '..']) {
    await open(`saga?id=${id}`);
    await see('has read no event of a saga with this id');
  }
  expect(pageErrors).toEqual([]);
});

test.each([
  ['', '.node'],
  ['sagas?stuck=true', 'td *'],
  ['saga', '.moment, .moment *'],
])('at any width, nothing of "%s" is cut off or out of sight', async (link, selector) => {
  await open(link === 'saga' ? `saga?id=${refunded}` : link);
  await page.locator(selector).first().waitFor();
  const hidden = () =>
    page.locator(selector).evaluateAll((all) =>
      all
        .filter((each) => {
          const edge = each.closest('.card')!.getBoundingClientRect().right;
          return (
            each.getBoundingClientRect().right >
              Math.min(edge, each.ownerDocument.documentElement.clientWidth) ||
            each.scrollWidth > each.clientWidth + 1
          );
        })
        .map((each) => each.textContent),
    );
  for (const width of [360, 768, 1024, 1280]) {
    await page.setViewportSize({ ...WINDOW, width });
    await expectSoon(hidden).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(width);
  }
});

test('the header keeps to one line at 1024 px, and shows every tab on a phone', async () => {
  await open('');
  await page.setViewportSize({ ...WINDOW, width: 1024 });
  expect((await page.locator('header').boundingBox())?.height).toBeLessThan(60);
  await page.setViewportSize({ ...WINDOW, width: 360 });
  expect(await page.locator('header nav').evaluate((nav) => nav.scrollWidth - nav.clientWidth)).toBe(0);
});

test('an unreadable record is offered Discard first, wherever it shows', async () => {
  await tracked.box.sendRaw('order.created', { key: 'junk', value: Buffer.from('not Avro') });
  await open('');
  const incident = page.locator('.incident', { hasText: 'No redrive can make it readable' });
  expect(await incident.locator('button.primary').innerText()).toBe('Discard 1');
  await incident.getByRole('link', { name: 'See one' }).click();
  await see('Waiting on');
  expect(await page.locator('.actions button.primary').first().innerText()).toBe('Discard');
});

test('a view that cannot be drawn leaves the rest of the page', async () => {
  await page.route('**/api/sagas', (route) => route.fulfill({ json: {} }), { times: 1 });
  await open('sagas');
  await see('This view could not be drawn');
  await page.getByRole('link', { name: 'Overview', exact: true }).click();
  await see('The order flow');
  expect(await page.getByText('could not be drawn').count()).toBe(0);
});
