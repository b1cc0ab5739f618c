// What queries.ts does for one order, done for many at once, with the same outcomes and ledger rows.
// Accounts are locked in the order of their ids, so that two groups cannot deadlock.
import type { Transaction } from '@quadrille/core';
import { award, type Credit, MAX_POINTS, type Refusal } from './queries.ts';

type Orders = readonly { readonly sagaId: string; readonly done: Credit }[];

const CREDITS =
  'select * from unnest($1::text[], $2::text[], $3::bigint[]) as credit (order_id, customer_id, points)';

/** Returns the refusal of each order that it did not credit. */
export async function awardMany(tx: Transaction, orders: Orders): Promise<Map<string, Refusal | undefined>> {
  const { rows } = await tx.query<{ customerId: string }>(
    `with credits as (${CREDITS}), credited as (
       insert into accounts as account (customer_id, points)
       select customer_id, sum(points) from credits
       group by customer_id having sum(points) <= ${MAX_POINTS} order by customer_id collate "C"
       on conflict (customer_id) do update set points = account.points + excluded.points
       where not account.suspended and account.points + excluded.points <= ${MAX_POINTS}
       returning customer_id
     ), recorded as (
       insert into points_ledger (kind, order_id, customer_id, points)
       select 'award', order_id, customer_id, points from credits
       where points <> 0 and customer_id in (select customer_id from credited)
     )
     select customer_id as "customerId" from credited`,
    columnsOf(orders),
  );
  // An account that cannot take all of its orders together may still take some.
  const credited = new Set(rows.map((row) => row.customerId));
  const refusals = new Map<string, Refusal | undefined>();
  for (const { sagaId, done } of orders) {
    if (!credited.has(done.customerId)) refusals.set(sagaId, await award(tx, sagaId, done));
  }
  return refusals;
}

export async function revokeMany(tx: Transaction, orders: Orders): Promise<void> {
  await tx.query(
    `with recorded as (
       insert into points_ledger (kind, order_id, customer_id, points)
       select 'revoke', * from (${CREDITS}) credits where points <> 0
       returning customer_id, points
     ), locked as (
       select customer_id from accounts where customer_id = any($2) order by customer_id for update
     )
     update accounts set points = points - total
     from locked join (select customer_id, sum(points) as total from recorded group by 1) owed using (customer_id)
     where accounts.customer_id = locked.customer_id`,
    columnsOf(orders),
  );
}

function columnsOf(orders: Orders): unknown[] {
  return [
    orders.map(({ sagaId }) => sagaId),
    orders.map(({ done }) => done.customerId),
    orders.map(({ done }) => done.points),
  ];
}
