// A smaller checkout, whose second version has gained a risk check. It is quoted in docs/plans.md.
import { flow, participant, plan } from '@quadrille/core';
import { authoriseCard, checkoutFlow as released, scoreRisk } from '../../src/contract.ts';
import { billOf } from '../../src/lines.ts';

export const orders = participant('orders');

const checkoutFlow = flow('checkout', { ...released, version: 2 });
const first = plan(checkoutFlow).ask('card', authoriseCard, ({ start }) => billOf(start));
const second = first.ask('risk', scoreRisk, ({ start }) => billOf(start));

orders.orchestrate(checkoutFlow, {
  plan: second,
  earlier: { 1: first },
  deadline: '5d',
  complete: { run: () => ({ tracking: 'none' }) },
  cancel: { run: ({ reason }) => ({ reason }) },
});
