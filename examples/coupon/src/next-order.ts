// The order service's next release. In a real change this is an edit to its own participant.ts.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { all, participant, since } from '@quadrille/core';
import { markCancelled, markCompleted } from '@shop/order/queries';
import { InventoryFailed, InventoryRestored, PointsAwarded } from '@shop/schemas';
import { CouponApplied, CouponRefused } from './events.generated.ts';
import { nextOrderFlow } from './flow.ts';

const migrations = join(createRequire(import.meta.url).resolve('@shop/order'), '../../migrations');

export const order = participant('order', { migrations });

order.origin(nextOrderFlow, {
  complete: {
    on: all({ points: PointsAwarded, coupon: since(2, CouponApplied) }),
    run: ({ tx, sagaId }) => markCompleted(tx, sagaId),
  },
  cancel: {
    on: [InventoryFailed, InventoryRestored, CouponRefused],
    deadline: '60s',
    async run({ tx, sagaId, reason }) {
      await markCancelled(tx, sagaId, reason);
      return { reason };
    },
  },
});
