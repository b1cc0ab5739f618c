import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import type { ServiceName } from '../../src/shop/services.ts';
import { openShop } from './fixture.ts';

const { box, shop, client, given, settled, drained, cancel } = await openShop();
const { sku, customerId, wanted } = await given({ onHand: 1000, balance: 1_000_000 });
const line = { sku, quantity: 1 };

async function problemOf(response: Promise<Response>) {
  const { status, headers } = await response;
  expect(headers.get('content-type')).toContain('application/problem+json');
  const { errors } = (await (await response).json()) as { errors?: { field: string }[] };
  return [status, errors?.[0]?.field];
}

const post = (body: unknown, headers?: Record<string, string>) =>
  client.send('order', 'POST', '/orders', body, headers);
const countOrders = () =>
  box.query(
    shop.databases.order,
    'select (select count(*) from orders) as orders, count(*) as sagas from quadrille.states',
  );

describe('bad input gets a 4xx that names the field, and stores nothing', () => {
  test.each([
    [400, 'customerId', { items: [line] }],
    [400, 'customerId', { ...wanted, customerId: ' ' }],
    [400, 'customerId', { ...wanted, customerId: 'a\0b' }],
    [400, 'customerId', { ...wanted, customerId: 'a\ud800' }],
    [400, 'customerId', { ...wanted, customerId: 'x'.repeat(201) }],
    [400, 'items', { customerId, items: [] }],
    [400, 'items', { customerId, items: Array.from({ length: 101 }, () => line) }],
    ...[0, -1, 1.5, '1', 2 ** 31].map((quantity) => [
      400,
      'items[1].quantity',
      { customerId, items: [line, { sku, quantity }] },
    ]),
    [400, 'payment', { ...wanted, payment: 'cash' }],
    [400, 'body', { ...wanted, paymnet: 'card' }],
    [422, 'items[1].sku', { customerId, items: [line, { sku: "'; drop table orders; --", quantity: 1 }] }],
  ] as [number, string, unknown][])('an order: %i for %s (%#)', async (status, field, body) => {
    const before = await countOrders();
    expect(await problemOf(post(body))).toEqual([status, field]);
    expect(await countOrders()).toEqual(before);
  });

  test.each([
    ['order', 'PUT', '/products/a', { priceCents: 0.5 }, 400, 'priceCents'],
    ['order', 'PUT', '/products/a%00', { priceCents: 1 }, 400, 'sku'],
    ['order', 'GET', '/orders/nonsense', undefined, 404, 'id'],
    ['order', 'GET', '/orders/%00', undefined, 400, 'id'],
    ['order', 'POST', `/orders/${randomUUID()}/cancel`, undefined, 404, 'id'],
    ['inventory', 'PUT', '/stock/a', { onHand: -1 }, 400, 'onHand'],
    ['inventory', 'GET', '/stock/a', undefined, 404, 'sku'],
    ['inventory', 'GET', `/stock/${'a'.repeat(300)}`, undefined, 400, 'sku'],
    ['payment', 'POST', '/wallets/a/deposits', { amountCents: 0 }, 400, 'amountCents'],
    ['payment', 'POST', '/wallets/a/deposits', { amountCents: 2 ** 53 }, 400, 'amountCents'],
    ['points', 'PUT', '/points/a', { suspended: 'yes' }, 400, 'suspended'],
  ] as const)('%s %s (%#)', async (service, method, path, body, status, field) => {
    expect(await problemOf(client.send(service, method, path, body))).toEqual([status, field]);
  });
});

describe('an Idempotency-Key', () => {
  test('gives one order to requests at once, however they are spelt, and refuses another body', async () => {
    const { sku, customerId, wanted, holdings } = await given();
    const headers = { 'idempotency-key': randomUUID() };
    const respelt = { payment: 'wallet', items: [{ quantity: 2, sku: ` ${sku}` }], customerId } as const;
    const orders = await Promise.all(
      Array.from({ length: 20 }, (_, index) => client.place(index % 2 ? wanted : respelt, headers)),
    );
    expect(new Set(orders.map(({ id }) => id)).size).toBe(1);
    await settled();

    await client.json('order', 'PUT', `/products/${sku}`, { priceCents: 999 });
    expect(await client.place(wanted, headers)).toEqual({
      id: orders[0]!.id,
      status: 'completed',
      reason: null,
      totalCents: 500,
    });
    for (const change of [
      { items: [{ sku, quantity: 3 }] },
      { items: [{ sku: 'unknown', quantity: 2 }] },
      { payment: 'card' },
      { customerId: 'other' },
    ]) {
      expect(await problemOf(post({ ...wanted, ...change }, headers))).toEqual([422, 'idempotency-key']);
    }
    expect(await holdings()).toEqual({ onHand: 8, frozen: 0, balance: 500, points: 5 });
  });

  test('is not used up by an order that was refused', async () => {
    const headers = { 'idempotency-key': randomUUID() };
    expect((await post({ customerId, items: [{ sku: 'unknown', quantity: 1 }] }, headers)).status).toBe(422);
    expect((await post(wanted, headers)).status).toBe(202);
  });

  test('makes one deposit', async () => {
    const key = randomUUID();
    const deposit = (amountCents: number) =>
      client.send('payment', 'POST', `/wallets/${key}/deposits`, { amountCents }, { 'idempotency-key': key });
    const replies = await Promise.all(Array.from({ length: 10 }, async () => (await deposit(70)).json()));
    expect(replies).toEqual(Array.from({ length: 10 }, () => ({ balanceCents: 70 })));
    expect(await problemOf(deposit(71))).toEqual([422, 'idempotency-key']);
    expect(await client.balance(key)).toBe(70);
  });
});

describe('at the edges', () => {
  test('orders of 100 lines, in opposite orders, all complete', async () => {
    const skus = Array.from({ length: 50 }, (_, index) => `part/${index} "é,{}"`);
    await Promise.all(skus.map((part) => client.addProduct(part, { priceCents: 1, onHand: 20 })));
    const items = [...skus, ...skus].map((part) => ({ sku: part.normalize('NFD'), quantity: 1 }));
    const orders = await Promise.all(
      Array.from({ length: 10 }, (_, index) =>
        client.placeAndWait({ customerId, items: index % 2 ? items : items.toReversed() }),
      ),
    );
    expect(orders.map(({ status, totalCents }) => `${status} ${totalCents}`)).toEqual(
      Array(10).fill('completed 100'),
    );
    await settled();
    expect(await client.stock(skus[7]!)).toEqual({ onHand: 0, frozen: 0, available: 0 });
  });

  test.each(['wallet', 'card'] as const)('a free order needs no %s, and earns no points', async (payment) => {
    const { wanted, holdings } = await given({ priceCents: 0, balance: 0, customer: 'decline' });
    expect(await client.placeAndWait({ ...wanted, payment })).toMatchObject({
      status: 'completed',
      totalCents: 0,
    });
    await settled();
    expect(await holdings()).toEqual({ onHand: 8, frozen: 0, balance: 0, points: 0 });
  });

  test('a product that was priced but never stocked is out of stock', async () => {
    await client.json('order', 'PUT', '/products/unstocked', { priceCents: 1 });
    const { reason } = await client.placeAndWait({
      customerId,
      items: [line, { sku: 'unstocked', quantity: 1 }],
    });
    expect(reason).toBe('unstocked is out of stock.');
  });

  test('the largest amounts stay exact, and larger ones are refused', async () => {
    const { sku, customerId, holdings } = await given({ priceCents: 1e15 - 1, balance: 1e15, onHand: 1e15 });
    for (let deposits = 1; deposits < 9; deposits++) await client.deposit(customerId, 1e15);
    const more = client.send('payment', 'POST', `/wallets/${customerId}/deposits`, { amountCents: 1e15 });
    expect(await problemOf(more)).toEqual([422, 'amountCents']);
    expect(await problemOf(post({ customerId, items: [{ sku, quantity: 1e9 }] }))).toEqual([422, 'items']);
    await client.placeAndWait({ customerId, items: [{ sku, quantity: 1 }] });
    await settled();
    expect(await holdings()).toEqual({ onHand: 1e15 - 1, frozen: 0, balance: 8e15 + 1, points: 1e13 - 1 });
  });
});

test.each([
  ['order', '/orders/{id}/cancel'],
  ['inventory', '/stock/{sku}'],
  ['payment', '/wallets/{customerId}/deposits'],
  ['points', '/points/{customerId}'],
] as [ServiceName, string][])('%s describes itself, and has metrics', async (service, path) => {
  const { paths } = await client.json<{ paths: object }>(service, 'GET', '/openapi.json');
  expect(Object.keys(paths)).toEqual(expect.arrayContaining([path, '/healthz', '/readyz', '/metrics']));
  expect(await (await client.send(service, 'GET', '/metrics')).text()).toContain('process_cpu_seconds_total');
});

describe('while an order is held up', () => {
  test('its frozen stock cannot be counted away, a wait runs out, and cancelling frees it', async () => {
    const { sku, wanted, holdings, untouched } = await given();
    await shop.process('points').stop();
    const response = await post(wanted, { prefer: 'respond-async, wait=1' });
    const { id, status } = (await response.json()) as { id: string; status: string };
    expect([response.status, status, response.headers.get('location')]).toEqual([
      202,
      'pending',
      `/orders/${id}`,
    ]);
    await box.until('the stock to be frozen', async () => (await client.stock(sku)).frozen === 2);
    expect(await problemOf(client.send('inventory', 'PUT', `/stock/${sku}`, { onHand: 1 }))).toEqual([
      409,
      'onHand',
    ]);

    const cancelled = {
      id,
      status: 'cancelled',
      reason: 'The customer cancelled the order.',
      totalCents: 500,
    };
    expect([await (await cancel(id)).json(), await (await cancel(id.toUpperCase())).json()]).toEqual([
      cancelled,
      cancelled,
    ]);
    await settled();
    await shop.process('points').start();
    // It may award the points before it reads the cancellation.
    await drained();
    expect(await holdings()).toEqual(untouched);
  });

  test('stopping the service answers those who wait, though the signal comes twice', async () => {
    await shop.process('points').stop();
    const { sku, wanted } = await given();
    const waiting = post(wanted, { prefer: 'wait=999999' });
    await box.until('the stock to be frozen', async () => (await client.stock(sku)).frozen === 2);
    const service = shop.process('order');
    service.signal('SIGINT');
    expect(await service.stop()).toBe(0);
    expect((await waiting).headers.get('preference-applied')).toBe('wait=30');
    expect(await (await waiting).json()).toMatchObject({ status: 'pending' });
    expect(readFileSync(service.logFile, 'utf8').trim().split('\n').at(-1)).toContain('"Stopped"');
  });
});
