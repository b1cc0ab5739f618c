import { expect, test } from 'vitest';
import { auditDeals } from '../../src/drill/unruly/audit.ts';
import { planDeals } from '../../src/drill/unruly/plan.ts';
import type { Entry, Records } from '../../src/drill/unruly/records.ts';
import {
  CALLERS,
  CALLS,
  MISCHIEFS,
  SITES,
  type Site,
  type Terms,
} from '../../src/drill/unruly/services/terms.ts';

test('a seed gives the same deals every time, and another seed gives others', () => {
  expect(planDeals(7, 200)).toEqual(planDeals(7, 200));
  expect(planDeals(8, 200)).not.toEqual(planDeals(7, 200));
});

test('5,000 deals have every mischief in every handler, and every call from every kind of handler', () => {
  const requests = planDeals(1, 5000).map(({ request }) => request);
  const mischiefs = requests.flatMap(({ mischief: m }) => (m ? `${m.kind} ${m.site}` : []));
  const calls = requests.flatMap(({ meddling: m }) => (m ? `${m.call} ${m.site} ${m.through}` : []));
  expect(new Set(mischiefs).size).toBe(MISCHIEFS.length * SITES.length);
  expect(new Set(calls).size).toBe(CALLS.length * CALLERS.length * 2);
});

// "a" completed, under a tenant of its own, and its reaction cancelled "b". "b" had paid by card, and was refunded.
const terms: Terms = {
  amountCents: 500,
  quantity: 2,
  sku: 'sku',
  customerId: 'ada',
  providerMs: null,
  waits: false,
  mischief: null,
  meddling: null,
};
const planned = (key: string, changes: Partial<Terms>) => ({
  key,
  story: 'plain',
  doomed: false,
  request: { ...terms, ...changes },
});
const plan = [
  planned('a', {
    mischief: { kind: 'set-local', site: 'ship', times: 1 },
    meddling: { call: 'cancel', site: 'note', target: 'b', through: 'app' },
  }),
  planned('b', { providerMs: 0 }),
];
const booked = (dealId: string, sites: Site[], changes: Partial<Entry> = {}): Entry[] =>
  sites.flatMap((site) =>
    (['debit', 'credit'] as const).map((side) => ({
      dealId,
      site,
      side,
      amount: 500,
      tenant: 'house',
      role: 'own',
      ...changes,
    })),
  );
const published = (sagaId: string, type: string) => ({ sagaId, type, id: sagaId + type });
const call = { dealId: 'a', call: 'cancel', target: 'b', answer: 'cancelled' };
const charge = { dealId: 'b', kind: 'charge', amount: 500 } as const;
const records: Records = {
  deals: [
    { id: 'a', status: 'completed' },
    { id: 'b', status: 'cancelled' },
  ],
  entries: [
    ...booked('a', ['take-stock', 'take-money', 'approve', 'note', 'close']),
    ...booked('a', ['ship'], { tenant: 'ada' }),
    ...booked('b', ['take-money', 'note', 'refund', 'drop']),
  ],
  totals: [
    { account: 'sku', taken: 2 },
    { account: 'ada', taken: 500 },
  ],
  calls: [call],
  payments: [charge, { ...charge, kind: 'refund' }],
  published: [published('a', 'deal.closed'), published('b', 'deal.dropped')],
};
const without = (dealId: string, ...sites: Site[]) =>
  records.entries.filter((entry) => entry.dealId !== dealId || !sites.includes(entry.site));
const plus = (entries: Entry[]) => ({ entries: [...records.entries, ...entries] });
const rewritten = (site: Site, changes: Partial<Entry>) => ({
  entries: [...without('a', site), ...booked('a', [site], changes)],
});

test('books that agree with the plan pass', () => {
  expect(auditDeals(plan, records)).toMatchObject({ completed: 1, cancelled: 1, violations: [], stuck: [] });
});

test.for<[string, Partial<Records>]>([
  ['take-money took effect 2 times, not 1', plus(booked('a', ['take-money']))],
  ['take-stock took effect 0 times, not 1', { entries: without('a', 'take-stock') }],
  ['take-stock left 1 debits and 0 credits', { entries: records.entries.toSpliced(1, 1) }],
  ['drop took effect 1 times, not 0', plus(booked('a', ['drop']))],
  ['refund took effect 0 times, not 1', { entries: without('b', 'refund') }],
  ['return-stock took effect 1 times, not 0', plus(booked('b', ['return-stock']))],
  ['close wrote the tenant ada, not house', rewritten('close', { tenant: 'ada' })],
  ['ship wrote the tenant house, not ada', rewritten('ship', {})],
  ['close wrote the role pg_monitor, not own', rewritten('close', { role: 'pg_monitor' })],
  ['close wrote the amount 1500, not 500', rewritten('close', { amount: 1500 })],
  ['1 charges and 0 refunds, for 1 in the books', { payments: [charge] }],
  [
    '1 charges and 0 refunds, for 0 in the books',
    { payments: [charge], entries: without('b', 'take-money', 'note', 'refund') },
  ],
  ['a refund of 7, not 500', { payments: [charge, { ...charge, kind: 'refund', amount: 7 }] }],
  ['the total of sku is out by 2', { totals: [{ account: 'sku', taken: 4 }, records.totals[1]!] }],
  ['the total of ada is out by -500', { totals: [records.totals[0]!] }],
  ['call was kept 0 times, not 1', { calls: [] }],
  ['cancel was told that it was completed', { calls: [{ ...call, answer: 'completed' }] }],
  ['resolve was applied 1 times', { calls: [{ ...call, call: 'resolve', answer: 'applied' }] }],
  ['it left traces', { calls: [{ ...call, call: 'begin', target: 'c', answer: 'begun' }] }],
  ['no handler began it', { deals: [...records.deals, { id: 'c', status: 'completed' }] }],
  ['is deal.closed and deal.dropped', { published: [...records.published, published('a', 'deal.dropped')] }],
])('a violation: %s', ([problem, changes]) => {
  expect(auditDeals(plan, { ...records, ...changes }).violations).toContainEqual(
    expect.objectContaining({ problem: expect.stringContaining(problem) }),
  );
});

test('a handler that failed every time must have left nothing', () => {
  const { violations } = auditDeals([plan[0]!, { ...plan[1]!, parkedBy: 'take-money' }], records);
  expect(violations).toEqual([
    { orderId: 'b', problem: 'cancelled, but take-money took effect 1 times, not 0' },
  ]);
});

test('a deal that has not ended is stuck', () => {
  const deals = [records.deals[0]!, { id: 'b', status: 'pending' } as const];
  expect(auditDeals(plan, { ...records, deals }).stuck).toEqual([
    { orderId: 'b', problem: 'it has not ended' },
  ]);
});
