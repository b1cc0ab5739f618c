import { expect, test } from 'vitest';
import { claimsOf, FAULT_KINDS, planFaults } from '../../src/drill/fault-plan.ts';
import { planOrders } from '../../src/drill/shop/order-plan.ts';
import { SESSION_TIMEOUT_MS } from '../../src/drill/settings.ts';

const SERVICES = ['order', 'payment'];
const SEEDS = Array.from({ length: 50 }, (_, seed) => seed);

test('a seed gives the same faults and orders every time, and another seed gives others', () => {
  expect(planFaults(7, 50, SERVICES)).toEqual(planFaults(7, 50, SERVICES));
  expect(planOrders(7, 500)).toEqual(planOrders(7, 500));
  expect(planFaults(8, 50, SERVICES)).not.toEqual(planFaults(7, 50, SERVICES));
  expect(planOrders(8, 500)).not.toEqual(planOrders(7, 500));
});

test.for([0, 1, 5, FAULT_KINDS.length, 50])('%i faults are of as many kinds as they can be', (count) => {
  for (const seed of SEEDS) {
    const kinds = planFaults(seed, count, SERVICES).map(({ kind }) => kind);
    expect(kinds).toHaveLength(count);
    expect(new Set(kinds).size).toBe(Math.min(count, FAULT_KINDS.length));
  }
});

test('a freeze outlasts the session', () => {
  const freezes = SEEDS.flatMap((seed) => planFaults(seed, 50, SERVICES)).filter(
    ({ kind }) => kind === 'freeze',
  );
  expect(Math.min(...freezes.map(({ holdMs }) => holdMs))).toBeGreaterThan(SESSION_TIMEOUT_MS);
});

test('brokers are lost one at a time, and each has its turn', () => {
  const losses = planFaults(1, 100, SERVICES).filter(({ kind }) => /^(kill|restart)-kafka$/.test(kind));
  expect(new Set(losses.map(({ broker }) => broker % 3)).size).toBe(3);
  for (const loss of losses) expect(claimsOf(loss)).toEqual(['kafka']);
});

test('the orders tell every story, pay both ways, and some are cancelled at once', () => {
  const orders = planOrders(1, 1000);
  expect(new Set(orders.map(({ key }) => key)).size).toBe(1000);
  expect(new Set(orders.map(({ story }) => story))).toEqual(
    new Set(['plain', 'scarce', 'out-of-stock', 'empty-wallet', 'declined-card', 'suspended']),
  );
  expect(new Set(orders.map(({ request }) => request.payment))).toEqual(new Set(['wallet', 'card']));
  expect(orders.filter(({ cancelAfterMs }) => cancelAfterMs === 0).length).toBeGreaterThan(10);
});
