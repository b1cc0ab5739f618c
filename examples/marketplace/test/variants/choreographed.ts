// A smaller checkout with no plan, which still has a point of no return. It is quoted in docs/plans.md.
import { event, flow, participant } from '@quadrille/core';

const checkoutFlow = flow('checkout', {
  version: 1,
  starts: event('checkout.started'),
  completes: event('checkout.completed'),
  cancels: event('checkout.cancelled', 'reason'),
});
const CardAuthorised = event('card.authorised');
const CardDeclined = event('card.declined', 'reason');
const ShippingAllowed = event('shipping.allowed');
const ParcelShipped = event('parcel.shipped');
const ParcelRefused = event('parcel.refused', 'reason');

export const orders = participant('orders');
export const payments = participant('payments');
export const warehouse = participant('warehouse');

payments.step(checkoutFlow, 'authorise-card', {
  on: checkoutFlow.starts,
  succeeds: CardAuthorised,
  refuses: CardDeclined,
  run: ({ succeed }) => succeed({}),
  undo: { emits: event('card.released'), run: () => ({}) },
});

orders.origin(checkoutFlow, {
  commit: { on: CardAuthorised, emits: ShippingAllowed, refusal: ParcelRefused, run: () => ({}) },
  complete: { on: ParcelShipped, run: () => ({}) },
  cancel: { on: [CardDeclined, ParcelRefused], deadline: '5d', run: ({ reason }) => ({ reason }) },
});

warehouse.step(checkoutFlow, 'ship-parcel', {
  phase: 'pivot',
  on: ShippingAllowed,
  succeeds: ParcelShipped,
  refuses: ParcelRefused,
  run: ({ wait }) => wait(),
});
