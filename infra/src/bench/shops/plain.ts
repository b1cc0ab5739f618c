// The shop as ordinary `run` handlers, on the same SQL as direct. It takes wallets only, as the workload does.
import * as stock from '@shop/inventory';
import * as orders from '@shop/order';
import * as wallets from '@shop/payment';
import * as accounts from '@shop/points';
import * as events from '@shop/schemas';
import { award, chargeWallet, markCancelled, markCompleted, refund, revoke } from './single-accounts.ts';
import { freeze, release, ship } from './single-stock.ts';
import { standInFor } from './stand-in.ts';

export const order = standInFor(orders.order);
export const inventory = standInFor(stock.inventory);
export const payment = standInFor(wallets.payment);
export const points = standInFor(accounts.points);

order.origin(events.orderFlow, {
  complete: { on: events.PointsAwarded, run: ({ tx, sagaId }) => markCompleted(tx, sagaId) },
  cancel: {
    on: [events.InventoryFailed, events.InventoryRestored],
    deadline: '1h',
    async run({ tx, sagaId, reason }) {
      await markCancelled(tx, sagaId, reason);
      return { reason };
    },
  },
});

inventory.step(events.orderFlow, 'deduct-stock', {
  on: events.OrderCreated,
  succeeds: events.InventoryDeducted,
  refuses: events.InventoryFailed,
  async run({ tx, sagaId, data, succeed, refuse }) {
    const sku = await freeze(tx, sagaId, data.items);
    return sku === undefined ? succeed(data) : refuse({ sku, reason: `${sku} is out of stock.` });
  },
  undo: {
    on: [events.PaymentFailed, events.PaymentRefunded],
    emits: events.InventoryRestored,
    async run({ tx, sagaId, done }) {
      await release(tx, sagaId, done.items);
      return { items: done.items };
    },
  },
  confirm: ({ tx, sagaId, done }) => ship(tx, sagaId, done.items),
});

payment.step(events.orderFlow, 'charge-payment', {
  on: events.InventoryDeducted,
  succeeds: events.PaymentCharged,
  refuses: events.PaymentFailed,
  async run({ tx, sagaId, data, succeed, refuse }) {
    const due = { customerId: data.customerId, amountCents: data.totalCents, payment: data.payment };
    if (await chargeWallet(tx, sagaId, due)) return succeed(due);
    return refuse({ reason: 'The payment was declined: the wallet has insufficient funds.' });
  },
  undo: {
    on: [events.PointsFailed],
    emits: events.PaymentRefunded,
    async run({ tx, sagaId, done }) {
      await refund(tx, sagaId, done);
      return { customerId: done.customerId, amountCents: done.amountCents };
    },
  },
});

points.step(events.orderFlow, 'award-points', {
  on: events.PaymentCharged,
  succeeds: events.PointsAwarded,
  refuses: events.PointsFailed,
  async run({ tx, sagaId, data, succeed, refuse }) {
    const credit = { customerId: data.customerId, points: Math.floor(data.amountCents / 100) };
    const refusal = await award(tx, sagaId, credit);
    return refusal ? refuse({ reason: `The points account is ${refusal}.` }) : succeed(credit);
  },
  undo: {
    emits: events.PointsRevoked,
    async run({ tx, sagaId, done }) {
      await revoke(tx, sagaId, done);
      return done;
    },
  },
});
