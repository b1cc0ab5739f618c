import { participant, type Sagas, type Transaction } from '@quadrille/core';
import type { Bank } from './bank.ts';
import { authoriseCard, captureCard, checkoutFlow, paySeller, reviewOrder, scoreRisk } from './contract.ts';

export const payments = participant<{ bank: Bank }>('payments', {
  migrations: new URL('../migrations/payments', import.meta.url),
});

const DECLINED = { reason: 'The card was declined.' };
const BANK_TIMING = { timeout: '2s', settle: '3s' } as const;
const DEQUEUE = 'delete from review_queue where order_id = $1';

// A point for every 10.00, so an order of 710.00 or more is doubtful.
payments.serve(checkoutFlow, 'score-risk', {
  command: scoreRisk,
  run: ({ data, succeed }) => succeed({ score: Math.min(100, Math.floor(data.cents / 1000)) }),
  undo: 'nothing',
});

export const review = payments.serve(checkoutFlow, 'review-order', {
  command: reviewOrder,
  async run({ tx, sagaId, data, wait }) {
    await tx.query('insert into review_queue values ($1, $2)', [sagaId, data.score]);
    return wait();
  },
  // The plan gives a review 48 hours.
  remind: {
    after: '24h',
    run: ({ tx, sagaId }) =>
      tx.query('update review_queue set is_urgent = true where order_id = $1', [sagaId]),
  },
  // A reviewer who knows the customer may decide before the order has reached the queue.
  early: {
    keepFor: '5d',
    unused: ({ log, cause }) => log.info({ cause }, 'the order was not reviewed after all'),
  },
  record: ({ tx, sagaId }) => tx.query(DEQUEUE, [sagaId]),
  abandon: ({ tx, sagaId }) => tx.query(DEQUEUE, [sagaId]),
  undo: 'nothing',
});

payments.serve(checkoutFlow, 'authorise-card', {
  command: authoriseCard,
  effect: {
    ...BANK_TIMING,
    async call({ data, succeed, refuse, ...call }) {
      const held = await call.deps.bank.authorise(call, data);
      return held === 'declined' ? refuse(DECLINED) : succeed(held);
    },
    async lookup({ succeed, refuse, ...call }) {
      const held = await call.deps.bank.findAuthorisation(call);
      return held === 'declined' ? refuse(DECLINED) : held && succeed(held);
    },
    reverse: ({ done, ...call }) => call.deps.bank.release(call, done),
  },
});

// The last two come after the pivot, so they cannot refuse, and are tried until they succeed.
payments.serve(checkoutFlow, 'capture-card', {
  command: captureCard,
  phase: 'after-pivot',
  effect: {
    ...BANK_TIMING,
    async call({ data, succeed, ...call }) {
      await call.deps.bank.capture(call, data);
      return succeed({ cents: data.cents });
    },
    lookup: async ({ data, succeed, ...call }) =>
      (await call.deps.bank.hasCaptured(call)) ? succeed({ cents: data.cents }) : undefined,
  },
});

payments.serve(checkoutFlow, 'pay-seller', {
  command: paySeller,
  phase: 'after-pivot',
  async run({ tx, sagaId, data, succeed }) {
    await tx.query('insert into payouts values ($1, $2, $3)', [sagaId, data.sellerId, data.cents]);
    return succeed(data);
  },
});

/** A reviewer decides on a doubtful order. */
export function decideReview(
  sagas: Sagas,
  tx: Transaction,
  orderId: string,
  { reviewer, approves }: { readonly reviewer: string; readonly approves: boolean },
): Promise<'applied' | 'kept' | 'too-late'> {
  return sagas.answer(tx, review, { sagaId: orderId, ask: 'review' }, ({ succeed, refuse }) =>
    approves ? succeed({ reviewer }) : refuse({ reason: 'The order did not pass its review.' }),
  );
}
