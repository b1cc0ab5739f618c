import { flow } from '@quadrille/core';
import { OrderCancelled, OrderCompleted, OrderCreated } from './events.generated.ts';

export const orderFlow = flow('order', {
  version: 1,
  starts: OrderCreated,
  completes: OrderCompleted,
  cancels: OrderCancelled,
});
