import { type DataOf, participant } from '@quadrille/core';
import { orderFlow, PaymentCharged, PointsAwarded, PointsFailed, PointsRevoked } from '@shop/schemas';
import { award, type Credit, revoke } from './queries.ts';
import { awardMany, revokeMany } from './set-queries.ts';

const CENTS_PER_POINT = 100;
const REFUSALS = {
  suspended: { reason: 'The points account is suspended.' },
  full: { reason: 'The points account cannot hold any more points.' },
};

export const points = participant('points', { migrations: new URL('../migrations', import.meta.url) });

export const awardPoints = points.step(orderFlow, 'award-points', {
  on: PaymentCharged,
  succeeds: PointsAwarded,
  refuses: PointsFailed,

  async run({ tx, sagaId, data, succeed, refuse }) {
    const credit = earnedBy(data);
    const refusal = await award(tx, sagaId, credit);
    return refusal ? refuse(REFUSALS[refusal]) : succeed(credit);
  },
  async runMany({ tx, sagas, succeed, refuse }) {
    const orders = sagas.map(({ sagaId, data }) => ({ sagaId, done: earnedBy(data) }));
    const refusals = await awardMany(tx, orders);
    return orders.map(({ sagaId, done }) => {
      const refusal = refusals.get(sagaId);
      return refusal ? refuse(REFUSALS[refusal]) : succeed(done);
    });
  },

  undo: {
    emits: PointsRevoked,
    async run({ tx, sagaId, done }) {
      await revoke(tx, sagaId, done);
      return done;
    },
    async runMany({ tx, sagas }) {
      await revokeMany(tx, sagas);
      return sagas.map(({ done }) => done);
    },
  },
});

function earnedBy({ customerId, amountCents }: DataOf<typeof PaymentCharged>): Credit {
  return { customerId, points: Math.floor(amountCents / CENTS_PER_POINT) };
}
