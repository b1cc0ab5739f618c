import {
  type Duration,
  type Origin,
  type Participant,
  participant,
  plan,
  type PlanProgress,
  type RunningParticipant,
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
import type { CheckoutCompleted, CheckoutStarted } from './events.generated.ts';
import { billOf, bySeller, shareOf } from './lines.ts';

export interface Patience {
  /** How long a doubtful order waits for a person. */
  readonly review: Duration;
  /** How long an order has to ship. */
  readonly deadline: Duration;
}

export interface OrderService {
  readonly orders: Participant;
  readonly checkout: Origin<CheckoutStarted, PlanProgress, CheckoutCompleted>;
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

/** What to tell the customer, once the order has ended or `patience` has run out. */
export async function newsOf(
  sagas: RunningParticipant,
  orderId: string,
  patience?: AbortSignal,
): Promise<string> {
  await sagas.waitForEnding(checkout, orderId, patience);
  const status = await sagas.transaction((tx) => sagas.statusOf(tx, checkout, orderId));
  switch (status.state) {
    case 'unknown':
      return 'There is no such order.';
    case 'running':
      return status.phase === 'past-the-pivot' ? 'It has shipped.' : 'It is being dealt with.';
    case 'completed':
      return `It is completed. Its parcel is ${status.data?.tracking}.`;
    case 'cancelled':
      return `It is cancelled. ${status.reason}`;
  }
}
