// What queries.ts does for one order, done for many at once.
import type { Transaction } from '@quadrille/core';
import { missing, SALE, type Sale } from './queries.ts';

export async function markManyCompleted(
  tx: Transaction,
  orders: readonly { readonly sagaId: string }[],
): Promise<Sale[]> {
  const { rows } = await tx.query<Sale & { id: string }>(
    `update orders set status = 'completed', ended_at = now() where id = any($1) returning id, ${SALE}`,
    [orders.map((order) => order.sagaId)],
  );
  const sales = new Map(rows.map(({ id, customerId, totalCents }) => [id, { customerId, totalCents }]));
  return orders.map(({ sagaId }) => sales.get(sagaId) ?? missing(sagaId));
}

export async function markManyCancelled(
  tx: Transaction,
  orders: readonly { readonly sagaId: string; readonly reason: string }[],
): Promise<void> {
  await tx.query(
    `update orders set status = 'cancelled', reason = cancelled.reason, ended_at = now()
     from unnest($1::text[], $2::text[]) as cancelled (id, reason) where orders.id = cancelled.id`,
    [orders.map((order) => order.sagaId), orders.map((order) => order.reason)],
  );
}
