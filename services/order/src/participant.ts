import { type Cancellation, participant } from '@quadrille/core';
import { duration, readSettings } from '@quadrille/core/host';
import { InventoryFailed, InventoryRestored, orderFlow, PointsAwarded } from '@shop/schemas';
import { markCancelled, markCompleted } from './queries.ts';
import { markManyCancelled, markManyCompleted } from './set-queries.ts';

const { ORDER_DEADLINE } = readSettings({ ORDER_DEADLINE: duration.default('60s') });

export const order = participant('order', { migrations: new URL('../migrations', import.meta.url) });

export const checkout = order.origin(orderFlow, {
  complete: {
    on: PointsAwarded,
    run: ({ tx, sagaId }) => markCompleted(tx, sagaId),
    runMany: ({ tx, sagas }) => markManyCompleted(tx, sagas),
  },

  cancel: {
    on: [InventoryFailed, InventoryRestored],
    deadline: ORDER_DEADLINE,
    async run({ tx, sagaId, ...cancellation }) {
      const reason = reasonFor(cancellation);
      await markCancelled(tx, sagaId, reason);
      return { reason };
    },
    async runMany({ tx, sagas }) {
      const orders = sagas.map((saga) => ({ sagaId: saga.sagaId, reason: reasonFor(saga) }));
      await markManyCancelled(tx, orders);
      return orders.map(({ reason }) => ({ reason }));
    },
  },
});

/** Each step words its own refusal for the customer. */
function reasonFor({ cause, reason }: Cancellation): string {
  return cause === 'deadline' ? 'The order could not be completed before its deadline.' : reason;
}
