import type { Page } from 'playwright-core';

/** Counts the rows of the open list, on all of its pages. */
export async function countRows(page: Page) {
  for (let rows = 0; ;) {
    await page.locator('.pager').waitFor({ state: 'attached' });
    rows += await page.locator('tbody tr').count();
    const next = page.locator('a[rel=next]');
    if ((await next.count()) === 0) return rows;
    await open(page, (await next.getAttribute('href'))!);
  }
}

/** Follows each link to a list of sagas that has a number, and returns that number and the rows that it opens. */
export async function numbersAndRows(page: Page) {
  const links = await page
    .locator('main a[href^="#/sagas"]:not(.chips a)')
    .evaluateAll((all) => all.map((link) => [link.getAttribute('href')!, link.textContent] as const));
  const [numbers, rows]: [[string, number][], [string, number][]] = [[], []];
  const start = new URL(page.url()).hash;
  for (const [href, text] of links) {
    const number = text.match(/\d[\d,]*/g)?.at(-1);
    if (!number) continue;
    await open(page, href);
    numbers.push([href, Number(number.replaceAll(',', ''))]);
    rows.push([href, await countRows(page)]);
  }
  await open(page, start);
  return { numbers, rows };
}

/** Returns when the view before it is gone. */
async function open(page: Page, hash: string) {
  await page.evaluate(`location.hash = '#/nowhere'`);
  await page.getByText('There is no such page').waitFor();
  await page.evaluate(`location.hash = ${JSON.stringify(hash)}`);
}
