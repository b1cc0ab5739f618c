// The best SQL that we know for one order's wallet, points and ending: each step is one statement.
import type { DataOf, Transaction } from '@quadrille/core';
import { missing } from '@shop/order/queries';
import type { OrderCompleted, PaymentCharged, PointsAwarded } from '@shop/schemas';

type Payment = DataOf<typeof PaymentCharged>;
type Credit = DataOf<typeof PointsAwarded>;
type Sale = DataOf<typeof OrderCompleted>;
type Refusal = 'suspended' | 'full';

const MAX_POINTS = Number.MAX_SAFE_INTEGER;
const SALE = 'customer_id as "customerId", total_cents::float8 as "totalCents"';

/** Returns false, and takes nothing, if the wallet holds too little. */
export async function chargeWallet(tx: Transaction, orderId: string, due: Payment): Promise<boolean> {
  const { rowCount } = await tx.query(
    `with charged as (
       update wallets set balance_cents = balance_cents - $3 where customer_id = $2 and balance_cents >= $3
       returning customer_id
     )
     insert into payment_ledger (kind, method, order_id, customer_id, amount_cents)
     select 'charge', 'wallet', $1, customer_id, $3 from charged`,
    [orderId, due.customerId, due.amountCents],
  );
  return rowCount === 1;
}

/** A wallet gets its money back here. The gateway has already refunded a card, which is only recorded. */
export async function refund(tx: Transaction, orderId: string, paid: Payment): Promise<void> {
  if (paid.amountCents === 0) return;
  await tx.query(
    `with returned as (
       update wallets set balance_cents = balance_cents + $3 where customer_id = $2 and $4 = 'wallet'
     )
     insert into payment_ledger (kind, method, order_id, customer_id, amount_cents)
     values ('refund', $4, $1, $2, $3)`,
    [orderId, paid.customerId, paid.amountCents, paid.payment],
  );
}

/** Credits the account, opening it if need be, or returns why not. */
export async function award(tx: Transaction, orderId: string, credit: Credit): Promise<Refusal | undefined> {
  const { rows } = await tx.query<{ full: boolean }>(
    `with credited as (
       insert into accounts as account (customer_id, points) values ($2, $3)
       on conflict (customer_id) do update set points = account.points + $3
       where not account.suspended and account.points + $3 <= ${MAX_POINTS}
       returning customer_id
     ), recorded as (
       insert into points_ledger (kind, order_id, customer_id, points)
       select 'award', $1, customer_id, $3 from credited where $3 <> 0
     )
     select exists (select from accounts where customer_id = $2 and points + $3 > ${MAX_POINTS}) as "full"
     where not exists (select from credited)`,
    [orderId, credit.customerId, credit.points],
  );
  return rows[0] && (rows[0].full ? 'full' : 'suspended');
}

/** A suspended account gives its points back like any other. */
export async function revoke(tx: Transaction, orderId: string, credit: Credit): Promise<void> {
  if (credit.points === 0) return;
  await tx.query(
    `with debited as (update accounts set points = points - $3 where customer_id = $2)
     insert into points_ledger (kind, order_id, customer_id, points) values ('revoke', $1, $2, $3)`,
    [orderId, credit.customerId, credit.points],
  );
}

export async function markCompleted(tx: Transaction, id: string): Promise<Sale> {
  const { rows } = await tx.query<Sale>(
    `update orders set status = 'completed', ended_at = now() where id = $1 returning ${SALE}`,
    [id],
  );
  return rows[0] ?? missing(id);
}

export async function markCancelled(tx: Transaction, id: string, reason: string): Promise<void> {
  await tx.query(`update orders set status = 'cancelled', reason = $2, ended_at = now() where id = $1`, [
    id,
    reason,
  ]);
}
