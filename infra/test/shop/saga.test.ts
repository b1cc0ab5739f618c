import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  InventoryDeducted,
  OrderCancelled,
  OrderCreated,
  PaymentCharged,
  PaymentFailed,
} from '@shop/schemas';
import { describe, expect, test } from 'vitest';
import { auditShop } from '../../src/audit/audit.ts';
import { EVENTS } from '../../src/shop/events.ts';
import { openShop } from './fixture.ts';

const { box, shop, client, given, settled, drained, eventsUpTo, cancel } = await openShop();

/** Expects exactly these events, each caused by the one before. */
async function expectChain(id: string, ...types: string[]) {
  const events = await eventsUpTo(types.at(-1)!, id);
  expect(events.map(({ type }) => type)).toEqual(types);
  expect(events.slice(1).map((event) => event.causationId)).toEqual(
    events.slice(0, -1).map((event) => event.id),
  );
}

test('an order takes stock and money, and earns points', async () => {
  const { wanted, holdings } = await given();
  const placed = await client.placeAndWait(wanted);
  expect(placed).toMatchObject({ status: 'completed', reason: null, totalCents: 500 });
  await expectChain(
    placed.id,
    'order.created',
    'inventory.deducted',
    'payment.charged',
    'points.awarded',
    'order.completed',
  );
  await settled();
  expect(await holdings()).toEqual({ onHand: 8, frozen: 0, balance: 500, points: 5 });
  expect((await cancel(placed.id)).status).toBe(409);
});

describe('a refusal unwinds the steps before it, in reverse order', () => {
  test('at inventory, counting both lines of a SKU together', async () => {
    const { sku, wanted, holdings, untouched } = await given({ onHand: 3, priceCents: 1 });
    const { id, status, reason } = await client.placeAndWait({
      ...wanted,
      items: [...wanted.items, ...wanted.items],
    });
    expect([status, reason]).toEqual(['cancelled', `${sku} is out of stock.`]);
    await expectChain(id, 'order.created', 'inventory.failed', 'order.cancelled');
    expect(await holdings()).toEqual(untouched);
  });

  test('at payment', async () => {
    const { wanted, holdings, untouched } = await given({ balance: 499 });
    const { id, reason } = await client.placeAndWait(wanted);
    expect(reason).toContain('insufficient funds');
    expect(await holdings()).toEqual(untouched);
    await expectChain(
      id,
      'order.created',
      'inventory.deducted',
      'payment.failed',
      'inventory.restored',
      'order.cancelled',
    );
  });

  test('at points', async () => {
    const { customerId, wanted, holdings, untouched } = await given();
    await client.suspend(customerId);
    const { id, reason } = await client.placeAndWait(wanted);
    expect(reason).toBe('The points account is suspended.');
    expect(await holdings()).toEqual(untouched);
    const unwinding = ['points.failed', 'payment.refunded', 'inventory.restored', 'order.cancelled'];
    await expectChain(id, 'order.created', 'inventory.deducted', 'payment.charged', ...unwinding);
    const ledger = await box.query(
      shop.databases.payment,
      'select kind from payment_ledger where order_id = $1 order by id',
      [id],
    );
    expect(ledger).toEqual([{ kind: 'charge' }, { kind: 'refund' }]);
  });
});

test('every event delivered twice, and again under a new id, changes nothing', async () => {
  const tables = {
    order: 'orders',
    inventory: 'stock_ledger',
    payment: 'payment_ledger',
    points: 'points_ledger',
  };
  const contents = () =>
    Promise.all(
      Object.entries(tables).map(([name, table]) =>
        box.query({ name }, `select * from ${table} order by id`),
      ),
    );
  const ids = async () =>
    new Set((await box.events()).map((event) => event.id).filter((id) => !id.startsWith('again-')));
  const [funded, broke, suspended] = [await given(), await given({ balance: 0 }), await given()];
  const soldOut = await given({ onHand: 0 });
  await client.suspend(suspended.customerId);
  await Promise.all([funded, broke, suspended, soldOut].map(({ wanted }) => client.placeAndWait(wanted)));
  await settled();
  await drained();
  const before = [await contents(), await ids()];

  const repeated = [];
  for (const name of EVENTS) {
    const records = await box.records(name);
    const renamed = records.map((record) => ({
      ...record,
      headers: { ...record.headers, ce_id: `again-${randomUUID()}` },
    }));
    if (records.length > 0) repeated.push(await box.sendRaw(name, ...records, ...renamed));
  }
  // All but points.revoked, which no service consumes.
  expect(repeated).toHaveLength(EVENTS.length - 1);
  await drained();
  expect([await contents(), await ids()]).toEqual(before);
  await settled();
});

test('an undo that arrives before its step blocks it', async () => {
  const { customerId, wanted, holdings, untouched } = await given();
  const data = { ...wanted, totalCents: 500, payment: 'wallet' } as const;
  const [cancelled, declined] = [randomUUID(), randomUUID()];
  await box.send(OrderCancelled, cancelled, { reason: 'Early.' });
  await box.send(PaymentFailed, declined, { reason: 'Early.' });
  await drained();

  await box.send(OrderCreated, cancelled, data);
  await box.send(InventoryDeducted, cancelled, data);
  await box.send(PaymentCharged, cancelled, { customerId, amountCents: 500, payment: 'wallet' });
  await box.send(OrderCreated, declined, data);
  await drained();
  expect(await holdings()).toEqual(untouched);
  // The audit reports any ledger row of these two, since they are not orders.
  await settled();
});

test('a cancel that races with completion ends the order one way only', async () => {
  const { wanted, holdings } = await given({ onHand: 1000, balance: 200_000 });
  const races: { id: string; status: number }[] = [];
  const won = (status: number) => races.filter((race) => race.status === status).length;
  // Each cancel comes later after a win and sooner after a loss, so they gather at the moment of completion.
  async function race() {
    for (let delayMs = 10; Math.min(won(200), won(409)) < 20 && races.length < 200;) {
      const { id } = await client.place(wanted);
      await sleep(delayMs);
      const { status } = await cancel(id);
      races.push({ id, status });
      delayMs *= status === 200 ? 1.4 : 0.7;
    }
  }
  await Promise.all([race(), race(), race(), race()]);
  expect(Math.min(won(200), won(409))).toBeGreaterThanOrEqual(20);
  await settled();
  await drained();
  const events = await box.events();
  for (const { id, status } of races) {
    const ending = { 200: 'cancelled', 409: 'completed' }[status];
    expect((await client.order(id)).status).toBe(ending);
    const endings = events.filter(({ sagaId, type }) => sagaId === id && /completed|cancelled/.test(type));
    expect(new Set(endings.map(({ type }) => type))).toEqual(new Set([`order.${ending}`]));
  }
  const sold = won(409);
  expect(await holdings()).toEqual({
    onHand: 1000 - 2 * sold,
    frozen: 0,
    balance: 200_000 - 500 * sold,
    points: 5 * sold,
  });
});

test('200 orders at once for 50 units sell exactly 50, and an audit meanwhile finds nothing wrong', async () => {
  const { sku, customerId, holdings } = await given({ onHand: 50, balance: 100_000, priceCents: 100 });
  let running = true;
  const placing = Promise.all(
    Array.from({ length: 200 }, () => client.placeAndWait({ customerId, items: [{ sku, quantity: 1 }] })),
  ).finally(() => (running = false));
  do expect((await auditShop(shop.databases)).violations).toEqual([]);
  while (running);
  const statuses = (await placing).map(({ status }) => status).toSorted();
  expect(statuses).toEqual([...Array(150).fill('cancelled'), ...Array(50).fill('completed')]);
  await settled();
  expect(await holdings()).toEqual({ onHand: 0, frozen: 0, balance: 95_000, points: 50 });
});

test('with payment stopped, the deadline cancels the order and frees the stock, and the wallet ends whole', async () => {
  const { sku, wanted, holdings, untouched } = await given();
  expect(await Promise.all([shop.process('payment').stop(), shop.process('order').stop('SIGINT')])).toEqual([
    0, 0,
  ]);
  await shop.process('order').start({ ORDER_DEADLINE: '2s' });

  const { id, status, reason } = await client.placeAndWait(wanted);
  expect([status, reason]).toEqual(['cancelled', 'The order could not be completed before its deadline.']);
  const events = await eventsUpTo('inventory.restored', id);
  expect(events.map(({ type }) => type)).toEqual([
    'order.created',
    'inventory.deducted',
    'order.cancelled',
    'inventory.restored',
  ]);
  expect(await client.stock(sku)).toEqual({ onHand: 10, frozen: 0, available: 10 });

  await shop.process('payment').start();
  await drained();
  await settled();
  expect(await holdings()).toEqual(untouched);
});
