import type { Transaction } from '@quadrille/core';

export interface Terms {
  readonly cashbackCents: number;
  readonly minimumCents: number;
}

/** Gives or replaces a customer's coupon. False while an order holds the one that they have. */
export async function grant(tx: Transaction, customerId: string, terms: Terms): Promise<boolean> {
  const { rowCount } = await tx.query(
    `insert into coupons values ($1, $2, $3) on conflict (customer_id)
     do update set cashback_cents = $2, minimum_cents = $3 where coupons.order_id is null`,
    [customerId, terms.cashbackCents, terms.minimumCents],
  );
  return rowCount === 1;
}

export async function hold(tx: Transaction, customerId: string, orderId: string): Promise<Terms | undefined> {
  const { rows } = await tx.query<Terms>(
    `update coupons set order_id = $2 where customer_id = $1 and order_id is null
     returning cashback_cents as "cashbackCents", minimum_cents as "minimumCents"`,
    [customerId, orderId],
  );
  return rows[0];
}

export async function giveBack(tx: Transaction, orderId: string): Promise<void> {
  await tx.query('update coupons set order_id = null where order_id = $1', [orderId]);
}

export async function payCashback(tx: Transaction, orderId: string): Promise<void> {
  await tx.query(
    `with spent as (delete from coupons where order_id = $1 returning order_id, customer_id, cashback_cents)
     insert into cashback select * from spent`,
    [orderId],
  );
}
