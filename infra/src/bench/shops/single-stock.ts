// The best SQL that we know for one order's stock: each step is one statement, which locks in SKU order.
import type { DataOf, Transaction } from '@quadrille/core';
import type { OrderCreated } from '@shop/schemas';

type Items = DataOf<typeof OrderCreated>['items'];

interface Line {
  readonly orderId: string;
  readonly sku: string;
  readonly quantity: number;
}

/** One line for each SKU, however often the order names it. */
function linesOf(orderId: string, items: Items): Line[] {
  const quantities = new Map<string, number>();
  for (const { sku, quantity } of items) quantities.set(sku, (quantities.get(sku) ?? 0) + quantity);
  return [...quantities].map(([sku, quantity]) => ({ orderId, sku, quantity }));
}

/** Freezes the whole order, or nothing: then it returns the first SKU that is short. */
export async function freeze(tx: Transaction, orderId: string, items: Items): Promise<string | undefined> {
  const lines = linesOf(orderId, items);
  // Both columns come from `locked`: Postgres first checks a new row against the statement's older snapshot.
  const { rows } = await tx.query<{ sku: string }>(
    `with locked as (
       select sku, on_hand, frozen from stock where sku = any($2) order by sku for update
     ), wanted as (
       select * from unnest($2::text[], $3::bigint[]) with ordinality as line (sku, quantity, position)
       left join locked using (sku)
     ), short as (
       select sku from wanted where on_hand is null or on_hand - frozen < quantity order by position limit 1
     ), updated as (
       update stock set on_hand = wanted.on_hand, frozen = wanted.frozen + quantity
       from wanted where stock.sku = wanted.sku and not exists (select from short)
     ), recorded as (
       insert into stock_ledger (kind, order_id, sku, quantity)
       select 'freeze', $1, sku, quantity from wanted where not exists (select from short)
     )
     select sku from short`,
    [orderId, lines.map((line) => line.sku), lines.map((line) => line.quantity)],
  );
  return rows[0]?.sku;
}

export function release(tx: Transaction, orderId: string, items: Items): Promise<void> {
  return move(tx, 'release', linesOf(orderId, items));
}

export function ship(tx: Transaction, orderId: string, items: Items): Promise<void> {
  return move(tx, 'ship', linesOf(orderId, items));
}

/** Adds the lines to the ledger, and applies them to the stock. */
async function move(tx: Transaction, kind: 'freeze' | 'release' | 'ship', lines: Line[]): Promise<void> {
  await tx.query(
    `with recorded as (
       insert into stock_ledger (kind, order_id, sku, quantity)
       select $1, * from unnest($2::text[], $3::text[], $4::bigint[])
       returning sku, quantity
     ), moved as (
       select sku, sum(quantity)::bigint as quantity from recorded group by sku
     ), locked as (
       select sku from stock where sku = any(array(select sku from moved)) order by sku for update
     )
     update stock
     set frozen = frozen + case $1 when 'freeze' then quantity else -quantity end,
         on_hand = on_hand - case $1 when 'ship' then quantity else 0 end
     from locked join moved using (sku) where stock.sku = locked.sku`,
    [
      kind,
      lines.map((line) => line.orderId),
      lines.map((line) => line.sku),
      lines.map((line) => line.quantity),
    ],
  );
}
