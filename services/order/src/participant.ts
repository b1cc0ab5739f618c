import { type Cancellation, participant } from '@quadrille/core';
import { duration, readSettings } from '@quadrille/core/host';
import { InventoryFailed, InventoryRestored, orderFlow, PointsAwarded } from '@shop/schemas';
import { markCancelled, markCompleted, missing } from './queries.ts';

const { ORDER_DEADLINE } = readSettings({ ORDER_DEADLINE: duration.default('60s') });

export const order = participant('order', { migrations: new URL('../migrations', import.meta.url) });

export const checkout = order.origin(orderFlow, {
  complete: {
    on: PointsAwarded,
    load: ({ tx, keys }) => markCompleted(tx, keys),
    decide: ({ sagaId, rows }) => rows.get(sagaId) ?? missing(sagaId),
  },

  cancel: {
    on: [InventoryFailed, InventoryRestored],
    deadline: ORDER_DEADLINE,
    decide: (cancellation) => ({ reason: reasonFor(cancellation) }),
    save: ({ tx, sagas }) => markCancelled(tx, sagas),
  },
});

/** Each step words its own refusal for the customer. */
function reasonFor({ cause, reason }: Cancellation): string {
  return cause === 'deadline' ? 'The order could not be completed before its deadline.' : reason;
}
