import type { Transaction } from '@quadrille/core';
import { type Level, linesOf, type Order } from './rules.ts';

export interface Stock {
  readonly onHand: number;
  readonly frozen: number;
  readonly available: number;
}

/** Locks in SKU order, so that orders that share products cannot deadlock. */
export async function lockStock(tx: Transaction, skus: string[]): Promise<Map<string, Level>> {
  const { rows } = await tx.query<Level & { sku: string }>(
    `select sku, on_hand::float8 as "onHand", frozen::float8 from stock
     where sku = any($1) order by sku for update`,
    [skus],
  );
  return new Map(rows.map((row) => [row.sku, row]));
}

/** Stores the new levels, and adds the orders' lines to the ledger. */
export function saveStock(
  tx: Transaction,
  levels: ReadonlyMap<string, Level>,
  kind: 'freeze' | 'release' | 'ship',
  orders: readonly { readonly sagaId: string; readonly done: Order }[],
): Promise<unknown> {
  const lines = [];
  for (const { sagaId, done } of orders)
    for (const { sku, quantity } of linesOf(done)) lines.push({ sagaId, sku, quantity });
  return tx.query(
    `with recorded as (
       insert into stock_ledger (kind, order_id, sku, quantity)
       select $1, * from unnest($2::text[], $3::text[], $4::bigint[])
     )
     update stock set on_hand = level.on_hand, frozen = level.frozen
     from unnest($5::text[], $6::bigint[], $7::bigint[]) as level (sku, on_hand, frozen)
     where stock.sku = level.sku`,
    [
      kind,
      lines.map((line) => line.sagaId),
      lines.map((line) => line.sku),
      lines.map((line) => line.quantity),
      [...levels.keys()],
      [...levels.values()].map((level) => level.onHand),
      [...levels.values()].map((level) => level.frozen),
    ],
  );
}

const STOCK = 'on_hand::float8 as "onHand", frozen::float8, (on_hand - frozen)::float8 as available';

export async function findStock(tx: Transaction, sku: string): Promise<Stock | undefined> {
  return (await tx.query<Stock>(`select ${STOCK} from stock where sku = $1`, [sku])).rows[0];
}

/** Records a stocktake. Returns undefined, and changes nothing, if more than that is frozen. */
export async function countStock(tx: Transaction, sku: string, onHand: number): Promise<Stock | undefined> {
  // Makes the row or locks it, so that the next statement sees the count that it corrects.
  await tx.query('insert into stock (sku) values ($1) on conflict (sku) do update set sku = $1 where false', [
    sku,
  ]);
  const { rows } = await tx.query<Stock>(
    `with recorded as (
       insert into stock_ledger (kind, sku, quantity)
       select 'count', sku, $2 - on_hand from stock where sku = $1 and frozen <= $2 and on_hand <> $2
     )
     update stock set on_hand = $2 where sku = $1 and frozen <= $2 returning ${STOCK}`,
    [sku, onHand],
  );
  return rows[0];
}
