import { afterAll, beforeAll, expect, test } from 'vitest';
import { ORDERS, type TrackedShop, trackedShop } from '../../src/console/tracked-shop.ts';

let tracked: TrackedShop;
const ids: string[] = [];
const get = async (path: string) =>
  JSON.parse(await (await fetch(`${tracked.console.url}/api/${path}`)).text());

beforeAll(async () => {
  tracked = await trackedShop({ ORDER_DEADLINE: '10m' });
}, 120_000);
afterAll(() => tracked?.close());

/** Orders that end in every way. One in ten races a cancellation. */
async function placeOrders(count: number) {
  const kinds = Object.values(ORDERS);
  const worker = async (first: number) => {
    for (let n = first; n < count; n += 5) {
      const { id } = await tracked.shop.client.place(kinds[n % kinds.length]!);
      ids.push(id);
      if (n % 10 === 0) await tracked.shop.client.send('order', 'POST', `/orders/${id}/cancel`);
    }
  };
  await Promise.all([0, 1, 2, 3, 4].map(worker));
}

async function expectSameStatuses() {
  const orders = await tracked.box.until(
    'every order to end',
    async () => {
      const rows = await tracked.box.query<{ id: string; status: string }>(
        tracked.shop.databases.order,
        'select id, status from orders',
      );
      return rows.every(({ status }) => status !== 'pending') && rows;
    },
    { timeout: '60s' },
  );
  expect(orders).toHaveLength(ids.length);
  const byId = (rows: typeof orders) => Object.fromEntries(rows.map(({ id, status }) => [id, status]));
  await expect
    .poll(async () => byId((await get('sagas?limit=1000')).items), { timeout: 60_000, interval: 300 })
    .toEqual(byId(orders));

  const completed = orders.filter(({ status }) => status === 'completed').length;
  expect(completed).toBeGreaterThan(0);
  expect((await get('overview')).flows[0].counts).toEqual({
    running: 0,
    compensating: 0,
    'needs-attention': 0,
    completed,
    cancelled: orders.length - completed,
  });
}

test('stopped and killed during load, the console ends with the statuses of the order service', async () => {
  for (const signal of ['SIGKILL', 'SIGTERM', 'SIGKILL'] as const) {
    const halfway = ids.length + 100;
    const load = placeOrders(200);
    await tracked.box.until('half of the orders', () => ids.length >= halfway);
    expect(await tracked.console.stop(signal)).toBe(signal === 'SIGTERM' ? 0 : null);
    await Promise.all([load, tracked.console.start()]);
  }
  await expectSameStatuses();
}, 180_000);

test('rebuilt from nothing, and killed while it rebuilds, it does too', async () => {
  await tracked.console.stop();
  const env = { DATABASE_URL: await tracked.box.createDatabase() };
  await tracked.console.start(env);
  await tracked.box.until('the first saga', async () => (await get('sagas')).items.length);
  await tracked.console.stop('SIGKILL');
  await tracked.console.start(env);
  await expectSameStatuses();
}, 120_000);
