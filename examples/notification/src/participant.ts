import { participant } from '@quadrille/core';
import { OrderCompleted } from '@shop/schemas';
import type { Mailer } from './mailer.ts';

export const notification = participant<{ mailer: Mailer }>('notification');

notification.reaction('send-receipt', {
  on: OrderCompleted,
  // Kafka still holds every past order, and those customers expect no mail today.
  from: 'now',
  once: 'per-saga',
  effect: {
    call: ({ deps, idempotencyKey, sagaId, data }) =>
      deps.mailer.send(idempotencyKey, {
        to: data.customerId,
        subject: `Your order ${sagaId}`,
        text: `Thank you. You paid ${(data.totalCents / 100).toFixed(2)}.`,
      }),
    lookup: ({ deps, idempotencyKey }) => deps.mailer.hasSent(idempotencyKey),
  },
});
