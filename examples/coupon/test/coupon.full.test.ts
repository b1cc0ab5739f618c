import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { OrderCancelled, OrderCompleted, OrderCreated, PaymentCharged } from '@shop/schemas';
import { expect, test } from 'vitest';
import { ShopClient } from '../../../infra/src/shop/client.ts';
import { sparePort } from '../../../infra/src/shop/ports.ts';
import { openShop } from '../../../infra/test/shop/fixture.ts';
import { quadrille } from '../../../packages/cli/test/quadrille.ts';
import { CouponApplied, CouponReturned } from '../src/events.generated.ts';
import { order as nextOrder } from '../src/next-order.ts';
import { coupon } from '../src/participant.ts';

const cwd = join(import.meta.dirname, '..');
const { box, shop, client, given, settled } = await openShop();

async function deploy(name: string, script: string, DATABASE_URL: string) {
  const command = ['--import', 'tsx', join(cwd, script)];
  const service = shop.add({ name, command, port: await sparePort(), env: { DATABASE_URL } });
  await service.start();
  return service;
}

test('the checker proves the new flow, and that it strands no saga of the released one', async () => {
  const released = ['order', 'inventory', 'payment', 'points'].map(
    (service) => `../../services/${service}/src/participant.ts`,
  );
  const [rollout, rollback, generated] = await Promise.all([
    quadrille(['check', '--strict', '--against', ...released], { cwd }),
    quadrille(['check', ...released, '--against', 'src/next-order.ts', 'src/participant.ts'], { cwd }),
    quadrille(['generate', '--check'], { cwd }),
  ]);
  expect(rollout).toMatchObject({ code: 0, stdout: expect.stringContaining('version 2 and 1): proved') });
  expect(rollback).toMatchObject({ code: 1, stdout: expect.stringContaining('from version 2 to 1') });
  expect(generated.code).toBe(0);
});

test('the step is rolled out while orders flow, and old and new sagas each end by their own rules', async () => {
  const regular = await given({ onHand: 10_000, balance: 10_000_000 });
  const [old, lucky, small, broke] = await Promise.all([given(), given(), given(), given({ balance: 0 })]);

  let serving = [client];
  let placing: Promise<unknown> = Promise.resolve();
  const placed: string[] = [];
  const done = new AbortController();
  const load = (async () => {
    for (let turn = 0; turn < 2000 && !done.signal.aborted; turn++) {
      const request = serving[turn % serving.length]!.place(regular.wanted);
      placing = request;
      placed.push((await request).id);
      await sleep(50);
    }
  })();
  const moreOrders = (from = placed.length) => box.until('more orders', () => placed.length >= from + 10);

  try {
    // 1. Topics and subjects. 2. The step, which has nothing to do yet.
    await box.add(coupon, nextOrder);
    const coupons = await deploy('coupon', 'src/main.ts', box.databaseUrl(coupon));
    for (const { customerId } of [old, lucky, small, broke]) {
      const minimumCents = customerId === small.customerId ? 501 : 500;
      const granted = await fetch(`${coupons.url}/coupons/${customerId}`, {
        method: 'PUT',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ cashbackCents: 50, minimumCents }),
      });
      expect(granted.status).toBe(200);
    }
    await moreOrders();

    // 3. The origin, one instance at a time.
    const { url } = await deploy('order', 'src/next-order-main.ts', shop.databases.order);
    const next = new ShopClient(() => url);
    serving = [client, next];
    await moreOrders();
    const refused = await next.placeAndWait(small.wanted);
    expect(refused).toMatchObject({ status: 'cancelled', reason: 'The order is too small for its coupon.' });

    // With points frozen, this saga of version 1 outlives the release that began it.
    shop.process('points').signal('SIGSTOP');
    const inFlight = await client.place(old.wanted);
    await box.waitFor(PaymentCharged, inFlight.id);
    serving = [next];
    await placing;
    expect(await shop.process('order').stop()).toBe(0);
    expect(await next.order(inFlight.id)).toMatchObject({ status: 'pending' });
    shop.process('points').signal('SIGCONT');
    await box.waitFor(OrderCompleted, inFlight.id);

    const rewarded = await next.placeAndWait(lucky.wanted);
    expect(rewarded.status).toBe('completed');

    // With payment frozen, the coupon is sure to be taken before the payment is declined.
    shop.process('payment').signal('SIGSTOP');
    const declined = await next.place(broke.wanted);
    await box.waitFor(CouponApplied, declined.id);
    shop.process('payment').signal('SIGCONT');
    await box.waitFor(OrderCancelled, declined.id);
    expect((await box.waitFor(CouponReturned, declined.id)).data).toEqual({ cashbackCents: 50 });

    const paid = await box.until('the cashback', async () => {
      const rows = await box.query(coupon, 'select order_id, cents from cashback');
      return rows.length > 0 && rows;
    });
    expect(paid).toEqual([{ order_id: rewarded.id, cents: 50 }]);
  } finally {
    done.abort();
    await load;
  }

  expect(await settled()).toMatchObject({ completed: placed.length + 2, cancelled: 2 });
  const unspent = await box.query(coupon, 'select customer_id, order_id from coupons order by 1');
  const owners = [old, small, broke].map(({ customerId }) => ({ customer_id: customerId, order_id: null }));
  expect(new Set(unspent)).toEqual(new Set(owners));

  const answered = new Set((await box.eventsOf(CouponApplied)).map(({ sagaId }) => sagaId));
  const begun = (await box.eventsOf(OrderCreated)).filter(({ sagaId }) => placed.includes(sagaId));
  const kinds = new Set(
    begun.map(({ sagaId, headers }) => `${headers.ce_flowversion}: ${answered.has(sagaId)}`),
  );
  expect(kinds).toEqual(new Set(['1: false', '2: true']));
  expect((await box.notes()).filter(({ type }) => type === 'dead-letter')).toEqual([]);
}, 240_000);
