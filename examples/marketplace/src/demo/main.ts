// Five orders, on real servers if there are any, with topics and databases that last for this run.
import { setTimeout as sleep } from 'node:timers/promises';
import { sandbox } from '@quadrille/testing';
import { checkoutFlow } from '../contract.ts';
import { type Line, ParcelShipped } from '../events.generated.ts';
import { checkout, newsOf, orders, orderService } from '../orders.ts';
import { payments } from '../payments.ts';
import { scanParcel, warehouse } from '../warehouse.ts';
import { PretendBank } from './bank.ts';
import { storyOf } from './story.ts';

const LAMP: Line = { sellerId: 'lights', sku: 'lamp', quantity: 1, cents: 4000 };
const RUG: Line = { sellerId: 'textiles', sku: 'rug', quantity: 1, cents: 9000 };
const ENDINGS = [checkoutFlow.completes.name, checkoutFlow.cancels.name];
const DEADLINE_SECONDS = 15;

const bank = new PretendBank();
const box = await sandbox([orders, warehouse, payments], { partitions: 1, orEmbedded: true });
try {
  await box.query(warehouse, `insert into stock values ('lights', 'lamp', 10), ('textiles', 'rug', 10)`);
  const [packers] = await Promise.all([
    box.start(warehouse, { groupCommit: true }),
    box.start(payments, { deps: { bank }, groupCommit: true }),
  ]);
  let origin = await box.start(orderService({ review: '3s', deadline: '5d' }).orders, { groupCommit: true });

  async function place(id: string, title: string, lines: Line[]): Promise<void> {
    console.log(`\n${id}: ${title}`);
    await origin.transaction(async (tx) => {
      await tx.query('insert into orders (id) values ($1)', [id]);
      await origin.begin(tx, checkout, id, { customerId: 'customer-1', address: '1 High Street', lines });
    });
  }

  async function parcelWaits(id: string): Promise<void> {
    const sql = 'select from packing_list where order_id = $1';
    await box.until(`the parcel of ${id}`, async () => (await box.query(warehouse, sql, [id])).length, {
      timeout: '2m',
    });
  }

  async function tell(id: string): Promise<void> {
    const news = await newsOf(origin, id);
    // The story is read from the topics, which the ending reaches a moment later.
    await box.until(`the ending of ${id}`, async () =>
      (await box.events(id)).some(({ type }) => ENDINGS.includes(type)),
    );
    for (const line of storyOf(await box.events(id))) console.log(`  ${line}`);
    console.log(`  ${news} Card: ${bank.money.get(id) ?? 'untouched'}.`);
  }

  await place('order-1', 'all goes well', [LAMP, RUG]);
  await parcelWaits('order-1');
  await packers.transaction((tx) => scanParcel(packers, tx, 'order-1'));
  await tell('order-1');

  await place('order-2', 'a seller refuses', [LAMP, { ...RUG, quantity: 11 }]);
  await tell('order-2');

  await place('order-3', 'the review times out', [LAMP, { ...RUG, quantity: 9, cents: 81_000 }]);
  await tell('order-3');

  await place('order-4', 'the customer cancels while the parcel waits', [LAMP, RUG]);
  await parcelWaits('order-4');
  const answer = await origin.transaction((tx) =>
    origin.cancel(tx, checkout, 'order-4', 'The customer withdrew.'),
  );
  console.log(`  cancel() says ${answer}.`);
  await tell('order-4');

  const hurried = orderService({ review: '48h', deadline: `${DEADLINE_SECONDS}s` }).orders;
  await origin.stop();
  origin = await box.start(hurried, { groupCommit: true });
  await box.until('the order service to be ready', () => origin.health().ready);
  await place('order-5', 'the parcel ships while the order service is down, and then the deadline passes', [
    LAMP,
    RUG,
  ]);
  const deadline = sleep(DEADLINE_SECONDS * 1000);
  await parcelWaits('order-5');
  await origin.stop();
  await packers.transaction((tx) => scanParcel(packers, tx, 'order-5'));
  await Promise.all([deadline, box.waitFor(ParcelShipped, 'order-5')]);
  origin = await box.start(hurried, { groupCommit: true });
  await tell('order-5');

  console.log('\nstock:', await box.query(warehouse, 'select sku, available from stock order by sku'));
  console.log(
    'payouts:',
    await box.query(payments, 'select order_id, seller_id, cents::int from payouts order by 1, 2'),
  );
} finally {
  await box.close();
}
