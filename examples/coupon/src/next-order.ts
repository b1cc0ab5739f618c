// The order service's next release. In a real change this is an edit to its own participant.ts.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { all, participant, since } from '@quadrille/core';
import { markCancelled, markCompleted, missing } from '@shop/order/queries';
import { InventoryFailed, InventoryRestored, PointsAwarded } from '@shop/schemas';
import { CouponApplied, CouponRefused } from './events.generated.ts';
import { nextOrderFlow } from './flow.ts';

const migrations = join(createRequire(import.meta.url).resolve('@shop/order'), '../../migrations');

export const order = participant('order', { migrations });

order.origin(nextOrderFlow, {
  complete: {
    on: all({ points: PointsAwarded, coupon: since(2, CouponApplied) }),
    load: ({ tx, keys }) => markCompleted(tx, keys),
    decide: ({ sagaId, rows }) => rows.get(sagaId) ?? missing(sagaId),
  },
  cancel: {
    on: [InventoryFailed, InventoryRestored, CouponRefused],
    deadline: '60s',
    decide: ({ reason }) => ({ reason }),
    save: ({ tx, sagas }) => markCancelled(tx, sagas),
  },
});
