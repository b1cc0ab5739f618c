// What queries.ts does for one order, done for many at once, with the same outcomes and ledger rows.
import type { Transaction } from '@quadrille/core';
import { type Items, type Line, linesOf, move } from './queries.ts';

type Wanted = readonly { readonly sagaId: string; readonly data: { readonly items: Items } }[];
type Frozen = readonly { readonly sagaId: string; readonly done: { readonly items: Items } }[];

/** Serves the orders in turn. Returns the first short SKU of each one that it could not fill. */
export async function freezeMany(tx: Transaction, orders: Wanted): Promise<Map<string, string>> {
  const { rows } = await tx.query<{ sku: string; available: number }>(
    'select sku, (on_hand - frozen)::float8 as available from stock where sku = any($1) order by sku for update',
    [[...new Set(orders.flatMap(({ data }) => data.items.map((item) => item.sku)))]],
  );
  const available = new Map(rows.map((row) => [row.sku, row.available]));
  const shortages = new Map<string, string>();
  const frozen: Line[] = [];
  for (const { sagaId, data } of orders) {
    const lines = linesOf(sagaId, data.items);
    const short = lines.find(({ sku, quantity }) => (available.get(sku) ?? -Infinity) < quantity);
    if (short) {
      shortages.set(sagaId, short.sku);
      continue;
    }
    for (const { sku, quantity } of lines) available.set(sku, (available.get(sku) ?? 0) - quantity);
    frozen.push(...lines);
  }
  if (frozen.length > 0) await move(tx, 'freeze', frozen);
  return shortages;
}

export function releaseMany(tx: Transaction, orders: Frozen): Promise<void> {
  return move(tx, 'release', allLines(orders));
}

export function shipMany(tx: Transaction, orders: Frozen): Promise<void> {
  return move(tx, 'ship', allLines(orders));
}

function allLines(orders: Frozen): Line[] {
  return orders.flatMap(({ sagaId, done }) => linesOf(sagaId, done.items));
}
