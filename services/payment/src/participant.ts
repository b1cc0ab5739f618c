import { type DataOf, participant } from '@quadrille/core';
import { duration, readSettings } from '@quadrille/core/host';
import {
  InventoryDeducted,
  orderFlow,
  PaymentCharged,
  PaymentFailed,
  PaymentRefunded,
  PointsFailed,
} from '@shop/schemas';
import type { Gateway } from './gateway.ts';
import { chargeWallet, type Payment, recordCardCharge, refund } from './queries.ts';
import { chargeWallets, refundMany } from './set-queries.ts';

const { GATEWAY_TIMEOUT, GATEWAY_SETTLE } = readSettings({
  GATEWAY_TIMEOUT: duration.default('10s'),
  GATEWAY_SETTLE: duration.default('30s'),
});

const INSUFFICIENT_FUNDS = { reason: 'The payment was declined: the wallet has insufficient funds.' };
const CARD_DECLINED = { reason: 'The payment was declined by the issuer of the card.' };
const UNKNOWN_METHOD = { reason: 'The payment was declined: that way to pay is not accepted yet.' };

export const payment = participant<{ gateway: Gateway }>('payment', {
  migrations: new URL('../migrations', import.meta.url),
});

export const chargePayment = payment.step(orderFlow, 'charge-payment', {
  on: InventoryDeducted,
  succeeds: PaymentCharged,
  refuses: PaymentFailed,

  async run({ tx, sagaId, data, succeed, refuse, call }) {
    const due = dueFor(data);
    if (due.amountCents === 0) return succeed(due);
    if (due.payment === 'card') return call();
    if (due.payment !== 'wallet') return refuse(UNKNOWN_METHOD);
    return (await chargeWallet(tx, sagaId, due)) ? succeed(due) : refuse(INSUFFICIENT_FUNDS);
  },
  async runMany({ tx, sagas, succeed, refuse, call }) {
    const orders = sagas.map(({ sagaId, data }) => ({ sagaId, done: dueFor(data) }));
    const fromWallets = orders.filter(({ done }) => done.payment === 'wallet' && done.amountCents !== 0);
    const charged = await chargeWallets(tx, fromWallets);
    return orders.map(({ sagaId, done }) => {
      if (done.amountCents === 0 || charged.has(sagaId)) return succeed(done);
      if (done.payment === 'card') return call();
      return refuse(done.payment === 'wallet' ? INSUFFICIENT_FUNDS : UNKNOWN_METHOD);
    });
  },

  // Only for cards: a wallet is charged within the step's own transaction.
  effect: {
    timeout: GATEWAY_TIMEOUT,
    settle: GATEWAY_SETTLE,
    async call({ deps, data, succeed, refuse, ...request }) {
      const status = await deps.gateway.charge(request, dueFor(data));
      return status === 'charged' ? succeed(dueFor(data)) : refuse(CARD_DECLINED);
    },
    async lookup({ deps, data, succeed, refuse, ...request }) {
      const status = await deps.gateway.find(request);
      return status && (status === 'charged' ? succeed(dueFor(data)) : refuse(CARD_DECLINED));
    },
    record: ({ tx, sagaId, done }) => recordCardCharge(tx, sagaId, done),
    reverse: ({ deps, done, ...request }) => deps.gateway.refund(request, done),
  },

  undo: {
    on: [PointsFailed],
    emits: PaymentRefunded,
    async run({ tx, sagaId, done }) {
      await refund(tx, sagaId, done);
      return { customerId: done.customerId, amountCents: done.amountCents };
    },
    async runMany({ tx, sagas }) {
      await refundMany(tx, sagas);
      return sagas.map(({ done }) => ({ customerId: done.customerId, amountCents: done.amountCents }));
    },
  },
});

function dueFor(order: DataOf<typeof InventoryDeducted>): Payment {
  return { customerId: order.customerId, amountCents: order.totalCents, payment: order.payment };
}
