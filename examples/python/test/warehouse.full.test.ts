import { PretendBank } from '@examples/marketplace/demo/bank';
import { checkoutFlow, reserveStock, shipParcel } from '@examples/marketplace/contract';
import type { Line } from '@examples/marketplace/events.generated';
import { checkout, orders } from '@examples/marketplace/orders';
import { payments } from '@examples/marketplace/payments';
import type { EventType } from '@quadrille/core';
import { haltOf, sandbox, undoOf } from '@quadrille/testing';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { quadrille } from '../../../packages/cli/test/quadrille.ts';
import { pythonWith } from './python.ts';

const box = await sandbox([orders, payments], { partitions: 1 });
afterAll(() => box.close());
const bank = new PretendBank();
const [origin] = await Promise.all([box.start(orders), box.start(payments, { deps: { bank } })]);
const python = pythonWith(box.env(orders));
beforeAll(async () => {
  await python.install();
  await python.start('warehouse.py');
}, 240_000);

/** Each test has products of its own, ten of each. */
async function linesOf(sku: string, ...quantities: number[]): Promise<Line[]> {
  const lines = quantities.map((quantity, seller) => ({ sellerId: `s${seller}`, sku, quantity, cents: 100 }));
  for (const { sellerId } of lines) await python.sqlite('insert into stock values (?, ?, 10)', sellerId, sku);
  return lines;
}
const stockOf = async (sku: string) =>
  (await python.sqlite('select available from stock where sku = ? order by seller_id', sku)).flat();
const place = (id: string, lines: Line[]) =>
  origin.transaction((tx) => origin.begin(tx, checkout, id, { customerId: 'c', address: 'here', lines }));
const parcelWaits = (id: string) =>
  box.until('the parcel to wait', async () => {
    const sql = `select 1 from asks where saga_id = ? and state = 'waiting'`;
    return (await python.sqlite(sql, id)).length;
  });

test('it serves a branch for each seller, and the pivot, so that an order completes', async () => {
  await place('shipped', await linesOf('lamp', 1, 2));
  await parcelWaits('shipped');
  expect(await python.run('warehouse.py', 'shipped')).toBe('Shipped.\n');
  expect(await origin.waitForEnding(checkout, 'shipped')).toBe('completed');
  expect([await stockOf('lamp'), bank.money.get('shipped')]).toEqual([[9, 8], 'captured']);
});

test("one seller's refusal leaves nothing behind, and releases the other's stock", async () => {
  const [plenty, short] = await linesOf('rug', 1, 6);
  await place('short', [plenty!, short!, short!]);
  expect(await origin.waitForEnding(checkout, 'short')).toBe('cancelled');
  const { data } = await box.waitFor(checkoutFlow.cancels, 'short');
  expect([data.reason, await stockOf('rug')]).toEqual(['s1 has too little of rug.', [10, 10]]);
});

test('a parcel that waits is halted, and the order unwinds', async () => {
  await place('halted', await linesOf('vase', 1, 2));
  await parcelWaits('halted');
  expect(await origin.transaction((tx) => origin.cancel(tx, checkout, 'halted', 'No.'))).toBe(
    'asked-the-pivot',
  );
  expect(await origin.waitForEnding(checkout, 'halted')).toBe('cancelled');
  expect(await python.run('warehouse.py', 'halted')).toBe('It is not waiting.\n');
  expect([await stockOf('vase'), bank.money.get('halted')]).toEqual([[10, 10], 'released']);
  expect(await python.sqlite(`select voided from labels where order_id = 'halted'`)).toEqual([[1]]);
});

test('it answers repeats, empty undos and late halts as the wire format says', async () => {
  // From here on the test speaks for the origin.
  await origin.stop();
  const [line] = await linesOf('mat', 1);
  const wanted = (quantity: number) => ({ sellerId: 's0', lines: [{ ...line!, quantity }] });
  async function answerTo(request: EventType, ask: string, data: object = {}, id = 'by-hand') {
    const ce_id = crypto.randomUUID();
    await box.send(request, id, data, { ce_id, ce_ask: ask, ce_flow: 'checkout' });
    const { type, headers } = await box.until(`an answer to ${request.name}`, async () =>
      (await box.events(id)).find((each) => each.headers.ce_causationid === ce_id),
    );
    expect(headers.ce_ask).toBe(ask);
    return type;
  }
  const reserve = (ask: string, quantity = 1) => answerTo(reserveStock.asks, ask, wanted(quantity));
  const undo = (ask: string) => answerTo(undoOf(reserveStock).asks, ask);
  const UNDONE = 'reserve-stock.undone';

  expect([await reserve('stock/0'), await reserve('stock/0')]).toEqual(['stock.reserved', 'stock.reserved']);
  expect(await stockOf('mat')).toEqual([9]);
  expect([await undo('stock/0'), await undo('stock/0'), await reserve('stock/0')]).toEqual([
    UNDONE,
    UNDONE,
    UNDONE,
  ]);
  expect([await undo('stock/1'), await reserve('stock/1')]).toEqual([UNDONE, UNDONE]);
  expect([await reserve('stock/2', 11), await reserve('stock/2'), await undo('stock/2')]).toEqual([
    'stock.refused',
    'stock.refused',
    UNDONE,
  ]);
  expect(await stockOf('mat')).toEqual([10]);

  const halt = (id?: string) => answerTo(haltOf(shipParcel).asks, 'parcel', {}, id);
  expect(await halt()).toBe('ship-parcel.halted');
  expect(await answerTo(shipParcel.asks, 'parcel', { tracking: 't' })).toBe('ship-parcel.halted');
  await box.send(shipParcel.asks, 'gone', { tracking: 't' }, { ce_ask: 'parcel' });
  await parcelWaits('gone');
  await python.run('warehouse.py', 'gone');
  expect(await halt('gone')).toBe('parcel.shipped');
});

test('the plan is proved with its declaration', async () => {
  const sources = ['marketplace/src/orders.ts', 'marketplace/src/payments.ts', 'python/warehouse.json'];
  const { stdout } = await quadrille(['check', '--strict', ...sources.map((path) => `examples/${path}`)]);
  expect(stdout).toContain('Passed: 0 errors, 0 warnings.');
});
