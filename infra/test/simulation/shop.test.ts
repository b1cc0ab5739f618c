import type { Ending } from '@quadrille/core';
import { definitionOf } from '@quadrille/core/internal/flows';
import { simulate, SimulationError, type World } from '@quadrille/testing';
import { inventory } from '@shop/inventory';
import { countStock, findStock } from '@shop/inventory/queries';
import { checkout, order } from '@shop/order';
import { findOrder, insertOrders, setPrice } from '@shop/order/queries';
import { payment } from '@shop/payment';
import { deposit, readBalance } from '@shop/payment/queries';
import { points } from '@shop/points';
import { readAccount, setSuspended } from '@shop/points/queries';
import { assert, expect, onTestFinished, test, vi } from 'vitest';
import { fakeGateway } from './fake-gateway.ts';

// Hundreds of transactions each, on a machine that other tests share.
// On PGlite the simulations take turns on one thread.
vi.setConfig({ testTimeout: 600_000 });

const [PRICE, STOCK, DEPOSIT] = [250, 14, 1000];
const CUSTOMERS = ['customer-1', 'customer-2', 'suspended', 'declined'];

async function shop(world: World) {
  const cards = fakeGateway((customerId) => customerId === 'declined');
  const [orders, stock, wallets, accounts] = await Promise.all([
    world.start(order),
    world.start(inventory),
    world.start(payment, { deps: { gateway: cards.gateway } }),
    world.start(points),
  ]);
  await orders.transaction((tx) => setPrice(tx, 'pen', PRICE));
  await stock.transaction((tx) => countStock(tx, 'pen', STOCK));
  await accounts.transaction((tx) => setSuspended(tx, 'suspended', true));
  await wallets.transaction(async (tx) => {
    for (const customerId of CUSTOMERS) await deposit(tx, { customerId, amountCents: DEPOSIT });
  });

  const placed = Array.from({ length: 8 }, (_, index) => anyOrder(`order-${index + 1}`, world.random));
  for (const { id, ...data } of placed) {
    world.act(`place ${id}`, () =>
      orders.transaction(async (tx) => {
        await insertOrders(tx, [{ id, ...data }]);
        await orders.begin(tx, checkout, id, data);
      }),
    );
  }

  const takings = (
    endings: ReadonlyMap<string, Ending>,
    counts: (each: (typeof placed)[number]) => boolean = () => true,
  ) =>
    placed
      .filter((each) => endings.get(each.id) === 'completed' && counts(each))
      .map((each) => each.totalCents);

  world.eventually('only completed orders are paid for', async (endings) => {
    expect(cards.takings()).toBe(sum(takings(endings, (each) => each.payment === 'card')));
    for (const customerId of CUSTOMERS) {
      const spent = takings(endings, (each) => each.customerId === customerId && each.payment === 'wallet');
      expect(await wallets.transaction((tx) => readBalance(tx, customerId))).toBe(DEPOSIT - sum(spent));
    }
  });
  world.eventually('only what was sold has left, and nothing stays frozen', async (endings) => {
    const onHand = STOCK - sum(takings(endings)) / PRICE;
    expect(await stock.transaction((tx) => findStock(tx, 'pen'))).toMatchObject({ onHand, frozen: 0 });
  });
  world.eventually('only completed orders earn points', async (endings) => {
    for (const customerId of CUSTOMERS) {
      const earned = takings(endings, (each) => each.customerId === customerId).map((cents) =>
        Math.floor(cents / 100),
      );
      expect((await accounts.transaction((tx) => readAccount(tx, customerId))).points).toBe(sum(earned));
    }
  });
  world.eventually('each order shows how its saga ended', async (endings) => {
    for (const [id, status] of endings)
      expect(await orders.transaction((tx) => findOrder(tx, id))).toMatchObject({ status });
  });
}

function anyOrder(id: string, random: () => number) {
  const quantity = 1 + Math.floor(random() * 3);
  return {
    id,
    customerId: CUSTOMERS[Math.floor(random() * CUSTOMERS.length)]!,
    items: [{ sku: 'pen', quantity }],
    totalCents: quantity * PRICE,
    payment: random() < 0.4 ? ('card' as const) : ('wallet' as const),
  };
}

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

test('the shop keeps its books under every fault, and a seed always tells the same story', async () => {
  const twice = { seed: 1, runs: 2, groupCommit: true };
  const [first, again, more] = await Promise.all([
    simulate(shop, twice),
    simulate(shop, twice),
    simulate(shop, { seed: 7, runs: 8 }),
  ]);
  expect(again).toEqual(first);
  expect(first[0]!.trace).not.toEqual(first[1]!.trace);

  // These seeds reach every path and every set-based form. If a change moves them, pick others that do.
  const runs = [...first, ...more];
  const story = runs.flatMap(({ trace }) => trace).join('\n');
  const expected = [
    '→ order.completed',
    '→ inventory.failed',
    '→ payment.failed',
    '→ points.failed',
    '→ points.revoked',
    'meets the deadline',
    'reverses its call',
    'the reply is lost',
    'the late call',
    'finds no such call',
    'before the answer is stored',
  ];
  expect(expected.filter((words) => !story.includes(words))).toEqual([]);
  expect(new Set(runs.flatMap(({ compared }) => compared))).toEqual(
    new Set([
      'inventory/deduct-stock run',
      'inventory/deduct-stock undo',
      'inventory/deduct-stock confirm',
      'order/order complete',
      'order/order cancel',
      'payment/charge-payment run',
      'payment/charge-payment undo',
      'points/award-points run',
      'points/award-points undo',
    ]),
  );
});

test('it finds a refund of the wrong amount, and shrinks it to the same trace each time', async () => {
  const handler = definitionOf(payment).handlers.get('charge-payment');
  assert(handler?.kind === 'step');
  const undo = handler.options.undo!;
  const { run } = undo;
  const planted = vi.spyOn(undo, 'run').mockImplementation((context) => {
    const done = context.done as { amountCents: number };
    return run({ ...context, done: { ...done, amountCents: done.amountCents - 1 } });
  });
  onTestFinished(() => planted.mockRestore());

  const failure = () => simulate(shop, { groupCommit: false }).catch((error: unknown) => error);
  const [first, second] = await Promise.all([failure(), failure()]);
  expect(first).toBeInstanceOf(SimulationError);
  expect(second).toEqual(first);
  expect(String(first)).toMatchInlineSnapshot(`
    "SimulationError: The invariant "only completed orders are paid for" does not hold: expected 999 to be 1000 // Object.is equality

      outside: place order-2 → order.created
      inventory/deduct-stock gets order.created for order-2 and succeeds → inventory.deducted
      payment/charge-payment gets inventory.deducted for order-2 and succeeds → payment.charged
      points/award-points gets payment.charged for order-2 and refuses → points.failed
      payment/charge-payment gets points.failed for order-2 and is undone → payment.refunded
      inventory/deduct-stock gets payment.refunded for order-2 and is undone → inventory.restored
      order/order gets inventory.restored for order-2 and cancels the saga → order.cancelled
      inventory/deduct-stock gets order.cancelled for order-2 and has nothing to do
      payment/charge-payment gets order.cancelled for order-2 and has nothing to do
      points/award-points gets order.cancelled for order-2 and has nothing to do

    To see it again, simulate with { seed: 1, runs: 1 }."
  `);
});
