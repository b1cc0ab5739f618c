import type { Transaction } from '@quadrille/core';
import { specify } from '@quadrille/testing';
import { afterAll, expect, test } from 'vitest';
import { PretendBank } from '../src/demo/bank.ts';
import { ReviewApproved, ReviewRequested } from '../src/events.generated.ts';
import { decideReview, payments } from '../src/payments.ts';

const spec = await specify(payments, { deps: { bank: new PretendBank() } });
afterAll(spec.close);

const REQUEST = [ReviewRequested, { score: 80 }, { ask: 'review' }] as const;
const queueIs =
  (rows: object[]) =>
  async ({ tx }: { tx: Transaction }) =>
    expect((await tx.query('select is_urgent from review_queue')).rows).toEqual(rows);

test('a review becomes urgent after a day', async () => {
  await spec
    .given(...REQUEST)
    .whenTimePasses('23h')
    .thenEmitsNothing(queueIs([{ is_urgent: false }]));
  await spec
    .given(...REQUEST)
    .whenTimePasses('24h')
    .thenEmitsNothing(queueIs([{ is_urgent: true }]));
});

test('an approval counts whether it comes before the request or after, and leaves the queue empty', async () => {
  const approve: Parameters<typeof spec.givenTransaction>[0] = ({ sagas, tx, sagaId }) =>
    decideReview(sagas, tx, sagaId, { reviewer: 'reviewer-1', approves: true });
  const approved = [ReviewApproved, { reviewer: 'reviewer-1' }, queueIs([])] as const;
  await spec
    .givenTransaction(approve)
    .when(...REQUEST)
    .thenEmits(...approved);
  await spec
    .given(...REQUEST)
    .whenTransaction(approve)
    .thenEmits(...approved);
});
