import { setTimeout as sleep } from 'node:timers/promises';
import { participant } from '@quadrille/core';
import type { Gateway } from '@shop/payment/gateway';
import type { Payment } from '@shop/payment/queries';
import * as deal from './flow.ts';
import { work } from './mischief.ts';
import { SOLD_OUT, type Terms } from './terms.ts';

/** Takes the stock and the money. One event triggers both steps, so they could share its data. */
export const depot = participant<{ gateway: Gateway }>('depot', { migrations: deal.MIGRATIONS });

depot.step(deal.dealFlow, 'take-stock', {
  on: deal.Opened,
  succeeds: deal.StockTaken,
  refuses: deal.StockRefused,
  async run({ data, succeed, refuse, ...context }) {
    const terms = await work(context, 'take-stock', data);
    return terms.sku === SOLD_OUT ? refuse(terms) : succeed(terms);
  },
  undo: { emits: deal.StockReturned, run: (context) => work(context, 'return-stock', context.done) },
  confirm: (context) => work(context, 'ship', context.done),
});

depot.step(deal.dealFlow, 'take-money', {
  on: deal.Opened,
  succeeds: deal.MoneyTaken,
  refuses: deal.MoneyRefused,
  // Few enough that claimed calls queue behind slow ones.
  concurrency: 6,
  run: async ({ data, succeed, call, ...context }) =>
    data.providerMs === null ? succeed(await work(context, 'take-money', data)) : call(),
  effect: {
    timeout: '1s',
    settle: '2s',
    async call({ deps, data, succeed, refuse, ...request }) {
      const status = await deps.gateway.charge(request, paymentOf(data));
      // It does not heed the signal, so the slowest answers come after the timeout, and after the lease.
      await sleep(data.providerMs ?? 0);
      return status === 'charged' ? succeed(data) : refuse(data);
    },
    async lookup({ deps, data, succeed, refuse, ...request }) {
      const status = await deps.gateway.find(request);
      return status && (status === 'charged' ? succeed(data) : refuse(data));
    },
    record: (context) => work(context, 'take-money', context.done),
    reverse: ({ deps, done, ...request }) => deps.gateway.refund(request, paymentOf(done)),
  },
  undo: { emits: deal.MoneyReturned, run: (context) => work(context, 'refund', context.done) },
});

function paymentOf({ customerId, amountCents }: Terms): Payment {
  return { customerId, amountCents, payment: 'card' };
}
