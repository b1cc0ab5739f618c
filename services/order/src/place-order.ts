import { isDeepStrictEqual } from 'node:util';
import type { Sagas } from '@quadrille/core';
import { v7 as timeOrderedId } from 'uuid';
import { checkout } from './participant.ts';
import {
  findKeyHolders,
  insertOrders,
  missing,
  type Order,
  type OrderRequest,
  type Pricing,
} from './queries.ts';

export type Placement =
  | { readonly outcome: 'placed'; readonly order: Order }
  | { readonly outcome: 'unknown-sku'; readonly sku: string }
  | { readonly outcome: 'too-expensive' | 'key-reused' };

/** Makes the function that stores an order and begins its saga. Orders that arrive together share a commit. */
export function orderPlacer(sagas: Sagas): (request: OrderRequest) => Promise<Placement> {
  return sagas.grouped(async (tx, requests: readonly OrderRequest[], traceparents) => {
    const orders = requests.map((request) => ({ id: timeOrderedId(), ...request }));
    const pricings = await insertOrders(tx, orders);
    const unstoredKeys = orders.flatMap(({ id, idempotencyKey }) =>
      idempotencyKey && !pricings.get(id)?.stored ? [idempotencyKey] : [],
    );
    const keyHolders = await findKeyHolders(tx, unstoredKeys);
    const placements: Placement[] = [];
    const begun = [];
    for (const [index, order] of orders.entries()) {
      const { id, customerId, items, payment } = order;
      const pricing = pricings.get(id) ?? missing(id);
      if (pricing.stored) {
        const data = { customerId, items, totalCents: pricing.totalCents, payment };
        begun.push({ sagaId: id, data, traceparent: traceparents[index] });
        placements.push({ outcome: 'placed', order: { id, status: 'pending', reason: null, ...data } });
      } else {
        placements.push(whyNotStored(order, pricing, keyHolders));
      }
    }
    if (begun.length > 0) await sagas.beginMany(tx, checkout, begun);
    return placements;
  });
}

/** A repeated request gets its first answer, whatever has happened to prices since. */
function whyNotStored(
  request: OrderRequest,
  { unknownSku }: Pricing,
  keyHolders: Map<string, Order>,
): Placement {
  const first = request.idempotencyKey && keyHolders.get(request.idempotencyKey);
  if (first)
    return isRepeat(first, request) ? { outcome: 'placed', order: first } : { outcome: 'key-reused' };
  return unknownSku === null ? { outcome: 'too-expensive' } : { outcome: 'unknown-sku', sku: unknownSku };
}

function isRepeat(first: Order, { customerId, payment, items }: OrderRequest): boolean {
  return (
    first.customerId === customerId && first.payment === payment && isDeepStrictEqual(first.items, items)
  );
}
