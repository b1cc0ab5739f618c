import type { EventType } from '@quadrille/core';
import { OrderCancelled, PaymentCharged, PointsAwarded, PointsRevoked } from '@shop/schemas';
import { beforeAll, expect, test } from 'vitest';
import { openShop } from '../../../infra/test/shop/fixture.ts';
import { pythonWith } from './python.ts';

const { box, shop, client, given, transport } = await openShop();
const history = await given();
const python = pythonWith(box.env({ name: 'points' }));
const { sqlite } = python;
const pointsOf = (customerId: string) =>
  sqlite('select points from accounts where customer_id = ?', customerId);

beforeAll(async () => {
  await python.install();
  await box.waitFor(PointsAwarded, (await client.placeAndWait(history.wanted)).id);
  await shop.process('points').stop();
  await python.start('points.py');
}, 240_000);

test('its answer completes an order, with the headers that a step would give it', async () => {
  const { wanted, customerId } = await given();
  const { id, status } = await client.placeAndWait(wanted);
  expect(status).toBe('completed');
  const answer = await box.waitFor(PointsAwarded, id);
  expect(answer.data).toEqual({ customerId, points: 5 });

  const { ce_id, ce_flow, ce_flowversion, ce_sagastart } = (await box.waitFor(PaymentCharged, id)).headers;
  expect(answer.headers).toMatchObject({ ce_causationid: ce_id, ce_flow, ce_flowversion, ce_sagastart });
  expect(answer.headers).toMatchObject({ ce_source: 'points-python', ce_flow: 'order' });
});

test('its refusal unwinds an order, and its reason reaches the customer', async () => {
  const { wanted, customerId, sku } = await given();
  await sqlite('insert into accounts values (?, 0, 1)', customerId);
  const order = await client.placeAndWait(wanted);
  expect(order).toMatchObject({ status: 'cancelled', reason: 'The points account is suspended.' });
  expect(await client.balance(customerId)).toBe(1000);
  expect(await client.stock(sku)).toMatchObject({ onHand: 10, frozen: 0 });
});

test('it runs once, undoes once, and is blocked by an undo that comes first', async () => {
  // From here on the test speaks for the origin.
  await shop.process('order').stop();
  const paid = { customerId: 'customer-1', amountCents: 700, payment: 'wallet' } as const;
  const stateOf = async (id: string) => (await sqlite('select state from sagas where id = ?', id))[0]?.[0];

  await box.send(OrderCancelled, 'late', { reason: 'Too slow.' });
  await box.until('the empty undo', async () => (await stateOf('late')) === 'blocked');
  for (const id of ['late', 'twice', 'twice']) await box.send(PaymentCharged, id, paid);
  await caughtUp();
  expect(await pointsOf('customer-1')).toEqual([[7]]);

  for (const ce_reason of ['No.', 'No again.']) {
    await box.send(OrderCancelled, 'twice', { reason: ce_reason }, { ce_reason });
  }
  await caughtUp();
  expect(await pointsOf('customer-1')).toEqual([[0]]);
  expect(await box.waitFor(PointsRevoked, 'twice')).toMatchObject({
    headers: { ce_reason: 'No.' },
    data: { points: 7 },
  });
  expect(await box.eventsOf(PointsAwarded, 'late')).toEqual([]);
  expect(await pointsOf(history.customerId)).toEqual([]);
});

test('it picks the partition that Quadrille does', async () => {
  await shop.process('order').stop();
  const ids = Array.from({ length: 16 }, (_, index) => `key-${index}`);
  const paid = { customerId: 'customer-2', amountCents: 100, payment: 'wallet' } as const;
  for (const id of ids) await box.send(PaymentCharged, id, paid);
  const partitionsIn = async (event: EventType) => {
    const records = await box.records(event);
    return ids.map((id) => records.find(({ key }) => String(key) === id)?.partition);
  };
  await box.until('every answer', async () => !(await partitionsIn(PointsAwarded)).includes(undefined));
  expect(await partitionsIn(PointsAwarded)).toEqual(await partitionsIn(PaymentCharged));
});

function caughtUp() {
  const topics = [PaymentCharged, OrderCancelled].map(({ name }) => box.prefix + name);
  return box.until('the program to catch up', async () => {
    const offsets = await transport.offsets(topics, `${box.prefix}points-python`);
    return offsets.every(({ end, committed = 0 }) => committed >= end);
  });
}
