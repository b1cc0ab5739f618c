import { participant } from '@quadrille/core';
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
import { lockWallets, savePayments } from './queries.ts';
import { chargeWallet, dueFor, refund, walletsOf } from './rules.ts';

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

  keys: ({ data }) => walletsOf(dueFor(data)),
  load: ({ tx, keys }) => lockWallets(tx, keys),
  decide({ data, rows, succeed, refuse, call }) {
    const due = dueFor(data);
    if (due.amountCents === 0) return succeed(due);
    if (due.payment === 'card') return call();
    if (due.payment !== 'wallet') return refuse(UNKNOWN_METHOD);
    return chargeWallet(rows, due) ? succeed(due) : refuse(INSUFFICIENT_FUNDS);
  },
  save: ({ tx, changed, succeeded }) => savePayments(tx, changed, 'charge', succeeded),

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
    record: ({ tx, sagaId, done }) => savePayments(tx, new Map(), 'charge', [{ sagaId, done }]),
    reverse: ({ deps, done, ...request }) => deps.gateway.refund(request, done),
  },

  undo: {
    on: [PointsFailed],
    emits: PaymentRefunded,
    keys: ({ done }) => walletsOf(done),
    load: ({ tx, keys }) => lockWallets(tx, keys),
    decide({ done, rows }) {
      refund(rows, done);
      return { customerId: done.customerId, amountCents: done.amountCents };
    },
    save: ({ tx, changed, sagas }) => savePayments(tx, changed, 'refund', sagas),
  },
});
