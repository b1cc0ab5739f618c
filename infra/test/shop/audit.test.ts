import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { auditShop } from '../../src/audit/audit.ts';
import { type ServiceName, SERVICES } from '../../src/shop/services.ts';
import { openShop } from './fixture.ts';

const { box, shop, client, given, settled } = await openShop();
const [buyer, suspended] = [await given(), await given()];
await client.suspend(suspended.customerId);
const [completed, byCard, cancelled, cancelledCard] = (await Promise.all(
  [buyer, suspended].flatMap(({ wanted }) =>
    [wanted, { ...wanted, payment: 'card' as const }].map(
      async (order) => (await client.placeAndWait(order)).id,
    ),
  ),
)) as [string, string, string, string];
await settled();

/** Changes one table for as long as `look` takes. */
async function planted<Result>(service: ServiceName, sql: string, look: () => Promise<Result>) {
  const [, table] = /^(?:update|delete from|insert into) (\w+)/.exec(sql)!;
  const run = (statements: string) => box.query(shop.databases[service], statements);
  await run(`create table kept as table ${table}; ${sql}`);
  try {
    return await look();
  } finally {
    await run(`truncate ${table}; insert into ${table} overriding system value table kept; drop table kept`);
  }
}

const audit = () => auditShop(shop.databases);

test.each([
  ['order', `update orders set total_cents = total_cents + 1 where id = '${completed}'`, completed],
  [
    'order',
    `update orders set items = jsonb_set(items, '{0,quantity}', '3') where id = '${completed}'`,
    completed,
  ],
  ['order', `update orders set status = 'cancelled' where id = '${completed}'`, completed],
  ['order', `update orders set status = 'completed' where id = '${cancelled}'`, cancelled],
  ['order', `delete from orders where id = '${completed}'`, completed],
  ['inventory', `update stock set on_hand = on_hand + 1 where sku = '${buyer.sku}'`, buyer.sku],
  ['inventory', `update stock set frozen = frozen + 1 where sku = '${buyer.sku}'`, buyer.sku],
  ['inventory', `delete from stock where sku = '${buyer.sku}'`, buyer.sku],
  ['inventory', `update stock_ledger set quantity = quantity - 1 where order_id = '${cancelled}'`, cancelled],
  [
    'inventory',
    `update stock_ledger set quantity = quantity - 1 where order_id = '${completed}' and kind = 'ship'`,
    completed,
  ],
  [
    'payment',
    `update wallets set balance_cents = balance_cents - 1 where customer_id = '${buyer.customerId}'`,
    buyer.customerId,
  ],
  [
    'payment',
    `update payment_ledger set amount_cents = amount_cents + 1 where order_id = '${byCard}'`,
    byCard,
  ],
  [
    'payment',
    `update payment_ledger set amount_cents = amount_cents - 1 where order_id = '${cancelled}' and kind = 'refund'`,
    cancelled,
  ],
  [
    'points',
    `update accounts set points = points + 1 where customer_id = '${buyer.customerId}'`,
    buyer.customerId,
  ],
  ['points', `update points_ledger set points = points + 1 where order_id = '${completed}'`, completed],
  ['gateway', `update charges set amount_cents = amount_cents + 1 where reference = '${byCard}'`, byCard],
  [
    'gateway',
    `insert into charges select 'twice', reference, customer_id, amount_cents, status from charges where reference = '${byCard}'`,
    byCard,
  ],
  ['gateway', `update refunds set amount_cents = amount_cents - 1`, cancelledCard],
  ['gateway', `delete from refunds`, cancelledCard],
] as const)('catches and names an error planted in %s (%#)', async (service, sql, name) => {
  expect(JSON.stringify((await planted(service, sql, audit)).violations)).toContain(name);
});

test('tells an order in flight from one that is stuck, and both from a violation', async () => {
  const sql = `update orders set status = 'pending' where id = '${completed}'`;
  const [young, old] = await planted('order', sql, () =>
    Promise.all([audit(), auditShop(shop.databases, { graceMs: 0 })]),
  );
  expect(young).toMatchObject({ violations: [], stuck: [], inFlight: [{ orderId: completed }] });
  expect(old).toMatchObject({ violations: [], stuck: [{ orderId: completed }], inFlight: [] });
});

test('sees a refund that is still owed', async () => {
  const sql = `delete from payment_ledger where order_id = '${cancelledCard}' and kind = 'refund'`;
  const { stuck } = await planted('payment', sql, () => auditShop(shop.databases, { graceMs: 0 }));
  expect(stuck).toEqual([
    { orderId: cancelledCard, problem: expect.stringContaining('payment has yet to refund') },
  ]);
});

test('reads past its first page of orders', async () => {
  const sql = `insert into orders select lpad(n::text, 6, '0'), 'c', '[]', 0, 'wallet', null, 'cancelled' from generate_series(1, 4000) n`;
  expect(await planted('order', sql, audit)).toMatchObject({
    orders: 4004,
    completed: 2,
    violations: [],
    inFlight: [],
  });
});

test('the command exits 0 on sound books, and 1 with the name of an order that disagrees', async () => {
  const main = fileURLToPath(new URL('../../dist/audit/main.js', import.meta.url));
  const env = Object.fromEntries(
    SERVICES.map((name) => [`DATABASE_URL_${name.toUpperCase()}`, shop.databases[name]]),
  );
  const run = () =>
    new Promise((resolve) =>
      execFile(process.execPath, [main], { env }, (error, out) => resolve([error?.code ?? 0, out])),
    );
  expect(await run()).toEqual([
    0,
    expect.stringContaining('Audit passed: 4 orders (2 completed, 2 cancelled)'),
  ]);
  const sql = `update orders set total_cents = 499 where id = '${completed}'`;
  expect(await planted('order', sql, run)).toEqual([
    1,
    expect.stringContaining(`VIOLATION order "${completed}"`),
  ]);
});
