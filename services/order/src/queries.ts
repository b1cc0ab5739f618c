import type { DataOf, Transaction } from '@quadrille/core';
import type { OrderCompleted } from '@shop/schemas';
import { MAX_AMOUNT } from '@shop/schemas/fields';

export interface OrderRequest {
  readonly customerId: string;
  readonly items: readonly { readonly sku: string; readonly quantity: number }[];
  readonly payment: 'wallet' | 'card';
  readonly idempotencyKey?: string;
}

export interface Order extends OrderRequest {
  readonly id: string;
  readonly status: 'pending' | 'completed' | 'cancelled';
  readonly reason: string | null;
  readonly totalCents: number;
}

export interface Pricing {
  readonly stored: boolean;
  readonly totalCents: number;
  readonly unknownSku: string | null;
}

export type Sale = DataOf<typeof OrderCompleted>;
const SALE = 'customer_id as "customerId", total_cents::float8 as "totalCents"';

/**
 * Prices the orders, and stores each one unless it names an unknown product, costs too much or has
 * a key that is taken. Keys are claimed in order, so that two groups cannot deadlock.
 */
export async function insertOrders(
  tx: Transaction,
  orders: readonly (OrderRequest & { readonly id: string })[],
): Promise<Map<string, Pricing>> {
  const lines = orders.flatMap(({ id, items }) => items.map(({ sku, quantity }) => ({ id, sku, quantity })));
  const { rows } = await tx.query<Pricing & { id: string }>(
    `with priced as (
       select id, sum(quantity * price_cents::numeric) as total, min(sku) filter (where price_cents is null) as unknown
       from unnest($6::text[], $7::text[], $8::integer[]) as line (id, sku, quantity) left join products using (sku)
       group by id
     ), stored as (
       insert into orders (id, customer_id, items, payment, idempotency_key, total_cents)
       select request.*, total
       from unnest($1::text[], $2::text[], $3::jsonb[], $4::text[], $5::text[]) as request (id, customer, items, payment, key)
       join priced using (id) where unknown is null and total <= ${MAX_AMOUNT} order by key, id
       on conflict (idempotency_key) where idempotency_key is not null do nothing
       returning id
     )
     select id, id in (select id from stored) as stored, coalesce(total, 0)::float8 as "totalCents", unknown as "unknownSku"
     from priced`,
    [
      orders.map((order) => order.id),
      orders.map((order) => order.customerId),
      orders.map((order) => JSON.stringify(order.items)),
      orders.map((order) => order.payment),
      orders.map((order) => order.idempotencyKey),
      lines.map((line) => line.id),
      lines.map((line) => line.sku),
      lines.map((line) => line.quantity),
    ],
  );
  return new Map(rows.map((row) => [row.id, row]));
}

const ORDER = `id, status, reason, items, payment, ${SALE}`;

export async function findOrder(tx: Transaction, id: string): Promise<Order | undefined> {
  return (await tx.query<Order>(`select ${ORDER} from orders where id = $1`, [id])).rows[0];
}

/** The orders that hold these idempotency keys, by key. */
export async function findKeyHolders(tx: Transaction, keys: string[]): Promise<Map<string, Order>> {
  if (keys.length === 0) return new Map();
  const { rows } = await tx.query<Order & { key: string }>(
    `select idempotency_key as key, ${ORDER} from orders where idempotency_key = any($1)`,
    [keys],
  );
  return new Map(rows.map(({ key, ...order }) => [key, order]));
}

/** Returns each order's sale, by its id. */
export async function markCompleted(tx: Transaction, ids: string[]): Promise<Map<string, Sale>> {
  const { rows } = await tx.query<Sale & { id: string }>(
    `update orders set status = 'completed', ended_at = now() where id = any($1) returning id, ${SALE}`,
    [ids],
  );
  return new Map(rows.map(({ id, customerId, totalCents }) => [id, { customerId, totalCents }]));
}

export function markCancelled(
  tx: Transaction,
  orders: readonly { readonly sagaId: string; readonly result: { readonly reason: string } }[],
): Promise<unknown> {
  return tx.query(
    `update orders set status = 'cancelled', reason = cancelled.reason, ended_at = now()
     from unnest($1::text[], $2::text[]) as cancelled (id, reason) where orders.id = cancelled.id`,
    [orders.map(({ sagaId }) => sagaId), orders.map(({ result }) => result.reason)],
  );
}

export async function setPrice(tx: Transaction, sku: string, priceCents: number): Promise<void> {
  await tx.query('insert into products values ($1, $2) on conflict (sku) do update set price_cents = $2', [
    sku,
    priceCents,
  ]);
}

export function missing(id: string): never {
  throw new Error(`Order ${id} is not in the database.`);
}
