// The shop as ordinary `run` handlers, on the same SQL as direct. It takes wallets only, as the workload does.
import * as stock from '@shop/inventory';
import * as orders from '@shop/order';
import * as wallets from '@shop/payment';
import * as accounts from '@shop/points';
import {
  InventoryDeducted,
  InventoryFailed,
  InventoryRestored,
  OrderCreated,
  orderFlow,
  PaymentCharged,
  PaymentFailed,
  PaymentRefunded,
  PointsAwarded,
  PointsFailed,
  PointsRevoked,
} from '@shop/schemas';
import { award, chargeWallet, markCancelled, markCompleted, refund, revoke } from './single-accounts.ts';
import { freeze, release, ship } from './single-stock.ts';
import { standInFor } from './stand-in.ts';

const REFUSALS = {
  suspended: { reason: 'The points account is suspended.' },
  full: { reason: 'The points account cannot hold any more points.' },
};

export const order = standInFor(orders.order);
export const inventory = standInFor(stock.inventory);
export const payment = standInFor(wallets.payment);
export const points = standInFor(accounts.points);

order.origin(orderFlow, {
  complete: { on: PointsAwarded, run: ({ tx, sagaId }) => markCompleted(tx, sagaId) },
  cancel: {
    on: [InventoryFailed, InventoryRestored],
    deadline: '1h',
    async run({ tx, sagaId, reason }) {
      await markCancelled(tx, sagaId, reason);
      return { reason };
    },
  },
});

inventory.step(orderFlow, 'deduct-stock', {
  on: OrderCreated,
  succeeds: InventoryDeducted,
  refuses: InventoryFailed,
  async run({ tx, sagaId, data, succeed, refuse }) {
    const sku = await freeze(tx, sagaId, data.items);
    return sku === undefined ? succeed(data) : refuse({ sku, reason: `${sku} is out of stock.` });
  },
  undo: {
    on: [PaymentFailed, PaymentRefunded],
    emits: InventoryRestored,
    async run({ tx, sagaId, done }) {
      await release(tx, sagaId, done.items);
      return { items: done.items };
    },
  },
  confirm: ({ tx, sagaId, done }) => ship(tx, sagaId, done.items),
});

payment.step(orderFlow, 'charge-payment', {
  on: InventoryDeducted,
  succeeds: PaymentCharged,
  refuses: PaymentFailed,
  async run({ tx, sagaId, data, succeed, refuse }) {
    const due = { customerId: data.customerId, amountCents: data.totalCents, payment: data.payment };
    if (await chargeWallet(tx, sagaId, due)) return succeed(due);
    return refuse({ reason: 'The payment was declined: the wallet has insufficient funds.' });
  },
  undo: {
    on: [PointsFailed],
    emits: PaymentRefunded,
    async run({ tx, sagaId, done }) {
      await refund(tx, sagaId, done);
      return { customerId: done.customerId, amountCents: done.amountCents };
    },
  },
});

points.step(orderFlow, 'award-points', {
  on: PaymentCharged,
  succeeds: PointsAwarded,
  refuses: PointsFailed,
  async run({ tx, sagaId, data, succeed, refuse }) {
    const credit = { customerId: data.customerId, points: Math.floor(data.amountCents / 100) };
    const refusal = await award(tx, sagaId, credit);
    return refusal ? refuse(REFUSALS[refusal]) : succeed(credit);
  },
  undo: {
    emits: PointsRevoked,
    async run({ tx, sagaId, done }) {
      await revoke(tx, sagaId, done);
      return done;
    },
  },
});
