import {
  type Duration,
  type Origin,
  type Participant,
  participant,
  plan,
  type PlanProgress,
} from '@quadrille/core';
import {
  authoriseCard,
  buyLabel,
  captureCard,
  checkoutFlow,
  paySeller,
  reserveStock,
  reviewOrder,
  scoreRisk,
  shipParcel,
} from './contract.ts';
import type { CheckoutStarted } from './events.generated.ts';
import { billOf, bySeller, shareOf } from './lines.ts';

export interface Patience {
  /** How long a doubtful order waits for a person. */
  readonly review: Duration;
  /** How long an order has to ship. */
  readonly deadline: Duration;
}

export interface OrderService {
  readonly orders: Participant;
  readonly checkout: Origin<CheckoutStarted, PlanProgress>;
}

const END = 'update orders set status = $2, ended_at = now() where id = $1';

/** A function, so that a demonstration need not wait for days. */
export function orderService({ review, deadline }: Patience): OrderService {
  const orders = participant('orders', { migrations: new URL('../migrations/orders', import.meta.url) });

  const steps = plan(checkoutFlow)
    .each(
      'sellers',
      ({ start }) => bySeller(start.lines),
      (seller) => seller.ask('stock', reserveStock, ({ item }) => item),
    )
    .together(
      (branch) => branch.ask('card', authoriseCard, ({ start }) => billOf(start)),
      (branch) =>
        branch
          .ask('risk', scoreRisk, ({ start }) => billOf(start))
          .when(
            'doubtful',
            ({ risk }) => risk.score > 70,
            (then) => then.ask('review', reviewOrder, ({ risk }) => risk, { timeout: review }),
          ),
    )
    .ask('label', buyLabel, ({ start }) => ({ address: start.address }))
    // Once the parcel has left, nothing is undone and no deadline applies.
    .pivot('parcel', shipParcel, ({ label }) => label)
    .ask('capture', captureCard, ({ card }) => card)
    .each(
      'payouts',
      ({ start }) => bySeller(start.lines),
      (seller) => seller.ask('payout', paySeller, ({ item }) => shareOf(item)),
    );

  const checkout = orders.orchestrate(checkoutFlow, {
    plan: steps,
    deadline,
    complete: {
      async run({ tx, sagaId, answers }) {
        await tx.query(END, [sagaId, 'completed']);
        return { tracking: answers.parcel.tracking };
      },
    },
    cancel: {
      async run({ tx, sagaId, reason }) {
        await tx.query(END, [sagaId, 'cancelled']);
        return { reason };
      },
    },
  });

  return { orders, checkout };
}

export const { orders, checkout } = orderService({ review: '48h', deadline: '5d' });
