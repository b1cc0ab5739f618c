import { participant } from '@quadrille/core';
import { orderFlow, PaymentCharged, PointsAwarded, PointsFailed, PointsRevoked } from '@shop/schemas';
import { lockAccounts, savePoints } from './queries.ts';
import { award, earnedBy, revoke } from './rules.ts';

export const points = participant('points', { migrations: new URL('../migrations', import.meta.url) });

export const awardPoints = points.step(orderFlow, 'award-points', {
  on: PaymentCharged,
  succeeds: PointsAwarded,
  refuses: PointsFailed,

  keys: ({ data }) => data.customerId,
  load: ({ tx, keys }) => lockAccounts(tx, keys),
  decide({ data, rows, succeed, refuse }) {
    const credit = earnedBy(data);
    const reason = award(rows, credit);
    return reason ? refuse({ reason }) : succeed(credit);
  },
  save: ({ tx, changed, succeeded }) => savePoints(tx, changed, 'award', succeeded),

  undo: {
    emits: PointsRevoked,
    keys: ({ done }) => done.customerId,
    load: ({ tx, keys }) => lockAccounts(tx, keys),
    decide({ done, rows }) {
      revoke(rows, done);
      return done;
    },
    save: ({ tx, changed, sagas }) => savePoints(tx, changed, 'revoke', sagas),
  },
});
