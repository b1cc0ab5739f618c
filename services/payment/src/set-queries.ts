// What queries.ts does for one order, done for many at once, with the same outcomes and ledger rows.
// Wallets are locked in the order of their ids, so that two groups cannot deadlock.
import type { Transaction } from '@quadrille/core';
import type { Payment } from './queries.ts';

type Orders = readonly { readonly sagaId: string; readonly done: Payment }[];

/** Charges the orders in turn, and returns the ids of those that their wallets could pay. */
export async function chargeWallets(tx: Transaction, orders: Orders): Promise<Set<string>> {
  if (orders.length === 0) return new Set();
  const { rows } = await tx.query<{ customerId: string; balance: number }>(
    `select customer_id as "customerId", balance_cents::float8 as balance from wallets
     where customer_id = any($1) order by customer_id for update`,
    [orders.map(({ done }) => done.customerId)],
  );
  const balances = new Map(rows.map((row) => [row.customerId, row.balance]));
  const paid = orders.filter(({ done: { customerId, amountCents } }) => {
    const left = (balances.get(customerId) ?? -Infinity) - amountCents;
    if (left >= 0) balances.set(customerId, left);
    return left >= 0;
  });
  await post(tx, 'charge', paid);
  return new Set(paid.map(({ sagaId }) => sagaId));
}

export function refundMany(tx: Transaction, orders: Orders): Promise<void> {
  const paid = orders.filter(({ done }) => done.amountCents !== 0);
  return post(tx, 'refund', paid);
}

/** Adds the payments to the ledger, and applies those of wallets to their balances. */
async function post(tx: Transaction, kind: 'charge' | 'refund', orders: Orders): Promise<void> {
  if (orders.length === 0) return;
  await tx.query(
    `with recorded as (
       insert into payment_ledger (kind, method, order_id, customer_id, amount_cents)
       select $1, * from unnest($2::text[], $3::text[], $4::text[], $5::bigint[])
       returning method, customer_id, amount_cents
     ), moved as (
       select customer_id, sum(amount_cents)::bigint as cents from recorded where method = 'wallet' group by 1
     ), locked as (
       select customer_id from wallets where customer_id = any($4) order by customer_id for update
     )
     update wallets set balance_cents = balance_cents + case $1 when 'refund' then cents else -cents end
     from locked join moved using (customer_id) where wallets.customer_id = locked.customer_id`,
    [
      kind,
      orders.map(({ done }) => done.payment),
      orders.map(({ sagaId }) => sagaId),
      orders.map(({ done }) => done.customerId),
      orders.map(({ done }) => done.amountCents),
    ],
  );
}
