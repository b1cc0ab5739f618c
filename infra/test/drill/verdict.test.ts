import { expect, test } from 'vitest';
import type { Evidence, StoredOrder } from '../../src/drill/evidence.ts';
import { describeVerdict, summaryOf } from '../../src/drill/report.ts';
import { shop } from '../../src/drill/shop/system.ts';
import { declarationsOf } from '../../src/drill/system.ts';
import { judgeDrill, type Observations } from '../../src/drill/verdict.ts';

const plain = { ...shop.planOrders(1, 1)[0]!, story: 'plain', doomed: false } as const;
const receipt = (id: string) => ({ id, order: { ...plain, key: `key-${id}` } });
const stored = (id: string, status: StoredOrder['status'], endedAt = 20) =>
  ({ id, key: `key-${id}`, status, placedAt: 10, endedAt }) as const;
const states = (sagaId: string, statuses: Record<string, string>) =>
  Object.entries(statuses).map(([handler, status]) => ({ sagaId, handler, status }));
const records = (sagaId: string, ...types: string[]) =>
  types.map((type) => ({ sagaId, type, id: sagaId + type }));

// "a" completed. "b" was cancelled after its stock was frozen, and payment heard of that first.
const seen: Observations = {
  planned: 2,
  receipts: [receipt('a'), { ...receipt('b'), ending: 'cancelled' }],
  mishaps: [],
  faultTimes: [15, 25],
  workLeft: [],
};
const evidence: Evidence = {
  handlers: declarationsOf(shop).flatMap(({ handlers }) => handlers),
  audit: { orders: 2, completed: 1, cancelled: 1, violations: [], inFlight: [], stuck: [] },
  orders: [stored('a', 'completed'), stored('b', 'cancelled', 30)],
  states: [
    ...states('a', { order: 'completed', 'deduct-stock': 'confirmed', 'charge-payment': 'confirmed' }),
    ...states('a', { 'award-points': 'confirmed' }),
    ...states('b', { order: 'cancelled', 'deduct-stock': 'undone' }),
    ...states('b', { 'charge-payment': 'blocked', 'award-points': 'blocked' }),
  ],
  records: [
    ...records('a', 'order.created', 'inventory.deducted', 'payment.charged', 'points.awarded'),
    ...records('a', 'order.completed', 'order.completed'),
    ...records('b', 'order.created', 'inventory.deducted', 'order.cancelled', 'inventory.restored'),
  ],
  deadLetters: [],
};
const judge = (changes: Partial<Observations & Evidence>) =>
  judgeDrill({ ...seen, ...changes }, { ...evidence, ...changes });
const plus = (...more: Evidence['records']) => ({ records: [...evidence.records, ...more] });
const audited = (changes: Partial<Evidence['audit']>) => ({ audit: { ...evidence.audit, ...changes } });

test('books and topics that agree pass, copies of an event included', () => {
  const verdict = judge({});
  expect(verdict).toMatchObject({ passed: true, violations: [], inFlight: [2, 1], earlyUndos: 1, copies: 1 });
  expect(summaryOf(verdict)).toBe(
    '{"sagas":2,"completed":1,"cancelled":1,"faults":2,"violations":0,"stuck":0}',
  );
});

test.for<[string, Partial<Observations & Evidence>]>([
  ['order.created was committed, but is not on Kafka', { records: evidence.records.slice(1) }],
  ['payment.charged is on Kafka, but was never committed', plus(...records('b', 'payment.charged'))],
  ['order.created is on Kafka, but was never committed', plus(...records('c', 'order.created'))],
  ['payment.charged was emitted 2 times', plus({ sagaId: 'a', type: 'payment.charged', id: 'another' })],
  ['Kafka has both of its endings', plus(...records('a', 'order.cancelled'))],
  ['it was accepted, but is not stored', { orders: evidence.orders.slice(1) }],
  ['no customer was told of it', { receipts: seen.receipts.slice(1) }],
  [
    'its customer was told it was cancelled',
    { orders: [stored('a', 'completed'), stored('b', 'completed')] },
  ],
  [
    'completed, though it is suspended',
    {
      receipts: [
        { id: 'a', order: { ...plain, key: 'key-a', story: 'suspended', doomed: true } },
        receipt('b'),
      ],
    },
  ],
  ['made a dead letter: boom', { deadLetters: [{ sagaId: 'a', handler: 'deduct-stock', cause: 'boom' }] }],
  ['The order service exited', { mishaps: ['The order service exited with status 1.'] }],
  ['charged twice', audited({ violations: [{ orderId: 'a', problem: 'charged twice' }] })],
  ['only 0 sagas completed, and 1 must', audited({ completed: 0 })],
  ['only 1 sagas completed, and 25 must', { planned: 100 }],
])('a violation: %s', ([problem, changes]) => {
  const verdict = judge(changes);
  expect(verdict).toMatchObject({ passed: false, stuck: [] });
  expect(verdict.violations).toContainEqual(
    expect.objectContaining({ problem: expect.stringContaining(problem) }),
  );
});

test('a saga that fails on every attempt may be parked, by that handler alone, and some must be', () => {
  const hopeless = (id: string) => ({ id, order: { ...receipt(id).order, parkedBy: 'deduct-stock' } });
  const parked = (handler: string) => ({ deadLetters: [{ sagaId: 'b', handler, cause: 'boom' }] });
  const receipts = [receipt('a'), hopeless('b')];
  expect(judge({ receipts, ...parked('deduct-stock') }).passed).toBe(true);
  expect(judge({ receipts, ...parked('award-points') }).passed).toBe(false);
  expect(judge({ receipts: 'bcdefghijk'.split('').map(hopeless) }).violations).toContainEqual({
    problem: '10 sagas failed on every attempt, and none was parked',
  });
});

test.for<[string, Partial<Observations & Evidence>]>([
  ['order still has 3 events to publish', { workLeft: ['order still has 3 events to publish'] }],
  ['yet to refund', audited({ stuck: [{ orderId: 'b', problem: 'yet to refund' }] })],
  ['it has not ended', audited({ inFlight: [{ orderId: 'b', problem: 'it has not ended' }] })],
])('stuck: %s', ([problem, changes]) => {
  const verdict = judge(changes);
  expect(verdict).toMatchObject({ passed: false, violations: [], stuck: [{ problem }] });
  expect(describeVerdict(verdict)).toMatch(new RegExp(`^STUCK.*${problem}[^]*Drill FAILED`));
});
