import { expect, test } from 'vitest';
import { FAULT_KINDS, planFaults } from '../../src/drill/fault-plan.ts';
import { planOrders } from '../../src/drill/order-plan.ts';
import { SESSION_TIMEOUT_MS } from '../../src/drill/settings.ts';

const SEEDS = Array.from({ length: 50 }, (_, seed) => seed);

test('a seed gives the same faults and orders every time, and another seed gives others', () => {
  expect(planFaults(7, 50)).toEqual(planFaults(7, 50));
  expect(planOrders(7, 500)).toEqual(planOrders(7, 500));
  expect(planFaults(8, 50)).not.toEqual(planFaults(7, 50));
  expect(planOrders(8, 500)).not.toEqual(planOrders(7, 500));
});

test.for([0, 1, 5, FAULT_KINDS.length, 50])('%i faults are of as many kinds as they can be', (count) => {
  for (const seed of SEEDS) {
    const kinds = planFaults(seed, count).map(({ kind }) => kind);
    expect(kinds).toHaveLength(count);
    expect(new Set(kinds).size).toBe(Math.min(count, FAULT_KINDS.length));
  }
});

test('a freeze outlasts the session', () => {
  const freezes = SEEDS.flatMap((seed) => planFaults(seed, 50)).filter(({ kind }) => kind === 'freeze');
  expect(Math.min(...freezes.map(({ holdMs }) => holdMs))).toBeGreaterThan(SESSION_TIMEOUT_MS);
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
