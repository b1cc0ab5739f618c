import { participant } from '@quadrille/core';
import { InventoryDeducted } from '@shop/schemas';
import { CouponApplied, CouponRefused, CouponReturned } from './events.generated.ts';
import { nextOrderFlow } from './flow.ts';
import { giveBack, hold, payCashback } from './queries.ts';

export const coupon = participant('coupon', { migrations: new URL('../migrations', import.meta.url) });

coupon.step(nextOrderFlow, 'apply-coupon', {
  // Payment has the same trigger, so the two run in parallel.
  on: InventoryDeducted,
  since: 2,
  succeeds: CouponApplied,
  refuses: CouponRefused,

  async run({ tx, sagaId, data, succeed, refuse }) {
    const held = await hold(tx, data.customerId, sagaId);
    // The ending waits for this step, so it answers even when there is nothing to do.
    if (!held) return succeed({ cashbackCents: 0 });
    if (data.totalCents < held.minimumCents)
      return refuse({ reason: 'The order is too small for its coupon.' });
    return succeed({ cashbackCents: held.cashbackCents });
  },

  undo: {
    emits: CouponReturned,
    async run({ tx, sagaId, done }) {
      await giveBack(tx, sagaId);
      return done;
    },
  },

  confirm: ({ tx, sagaId }) => payCashback(tx, sagaId),
});
