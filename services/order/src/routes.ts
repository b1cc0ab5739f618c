import type { RunningParticipant, Transaction } from '@quadrille/core';
import { type App, Problem } from '@quadrille/core/host';
import { amount, idempotencyKey, identifier, MAX_AMOUNT } from '@shop/schemas/fields';
import { z } from 'zod';
import { checkout } from './participant.ts';
import { orderPlacer, type Placement } from './place-order.ts';
import { findOrder, type Order, type OrderRequest, setPrice } from './queries.ts';

const MAX_LINES = 100;
const MAX_QUANTITY = 1e9;
const MAX_WAIT_SECONDS = 30;

const price = z.strictObject({ priceCents: amount });
const line = z.strictObject({ sku: identifier, quantity: z.int().min(1).max(MAX_QUANTITY) });
const body = z.strictObject({
  customerId: identifier,
  items: z.array(line).min(1).max(MAX_LINES),
  payment: z.enum(['wallet', 'card']).default('wallet'),
});
const headers = z.object({
  'idempotency-key': idempotencyKey,
  prefer: z
    .string()
    .optional()
    .describe(`"wait=N" holds the answer until the order ends, for up to ${MAX_WAIT_SECONDS} seconds.`),
});
const params = z.object({ id: identifier.toLowerCase() });
const view = z.object({
  id: z.string(),
  status: z.enum(['pending', 'completed', 'cancelled']),
  reason: z.string().nullable().describe('Why it was cancelled, in a sentence for the customer.'),
  totalCents: z.int(),
});

export function routes(app: App, sagas: RunningParticipant): void {
  const placeOrder = orderPlacer(sagas);

  app.put(
    '/products/:sku',
    {
      schema: {
        summary: "Set a product's price",
        params: z.object({ sku: identifier }),
        body: price,
        response: { 200: price },
      },
    },
    async (request) => {
      await sagas.transaction((tx) => setPrice(tx, request.params.sku, request.body.priceCents));
      return request.body;
    },
  );

  app.post(
    '/orders',
    { schema: { summary: 'Place an order', headers, body, response: { 202: view } } },
    async (request, reply) => {
      const wanted = { ...request.body, idempotencyKey: request.headers['idempotency-key'] };
      const order = placed(await placeOrder(wanted), wanted);
      void reply.code(202).header('location', `/orders/${order.id}`);

      const seconds = secondsToWait(request.headers.prefer);
      if (seconds === 0 || order.status !== 'pending') return order;
      void reply.header('preference-applied', `wait=${seconds}`);
      const ending = await sagas.waitForEnding(checkout, order.id, AbortSignal.timeout(seconds * 1000));
      if (ending !== 'cancelled') return { ...order, status: ending ?? order.status };
      return sagas.transaction((tx) => requireOrder(tx, order.id));
    },
  );

  app.get(
    '/orders/:id',
    { schema: { summary: 'Read an order', params, response: { 200: view } } },
    (request) => sagas.transaction((tx) => requireOrder(tx, request.params.id)),
  );

  app.post(
    '/orders/:id/cancel',
    { schema: { summary: 'Cancel an order, unless it has completed', params, response: { 200: view } } },
    (request) =>
      sagas.transaction(async (tx) => {
        const { id } = await requireOrder(tx, request.params.id);
        const ending = await sagas.cancel(tx, checkout, id, 'The customer cancelled the order.');
        if (ending === 'completed')
          throw new Problem(409, 'The order has completed, and can no longer be cancelled.');
        return requireOrder(tx, id);
      }),
  );
}

async function requireOrder(tx: Transaction, id: string): Promise<Order> {
  const order = await findOrder(tx, id);
  if (order) return order;
  throw new Problem(404, 'There is no order with this id.', { field: 'id' });
}

function placed(placement: Placement, { items }: OrderRequest): Order {
  switch (placement.outcome) {
    case 'placed':
      return placement.order;
    case 'unknown-sku': {
      const field = `items[${items.findIndex((item) => item.sku === placement.sku)}].sku`;
      throw new Problem(422, `${field}: there is no product ${JSON.stringify(placement.sku)}.`, { field });
    }
    case 'too-expensive':
      throw new Problem(422, `items: an order may cost at most ${MAX_AMOUNT} cents.`, { field: 'items' });
    case 'key-reused':
      throw new Problem(422, 'This Idempotency-Key was used for a different order. Send a new key.', {
        field: 'idempotency-key',
      });
  }
}

/** A preference is a hint, so one that cannot be read is ignored. */
function secondsToWait(prefer = ''): number {
  const [, seconds = 0] = /(?:^|,)\s*wait\s*=\s*"?(\d+)"?\s*(?:$|[,;])/i.exec(prefer) ?? [];
  return Math.min(Number(seconds), MAX_WAIT_SECONDS);
}
