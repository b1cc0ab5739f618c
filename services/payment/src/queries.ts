import type { DataOf, Transaction } from '@quadrille/core';
import type { PaymentCharged } from '@shop/schemas';

export type Payment = DataOf<typeof PaymentCharged>;

export interface Deposit {
  readonly customerId: string;
  readonly amountCents: number;
}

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

export async function recordCardCharge(tx: Transaction, orderId: string, paid: Payment): Promise<void> {
  await tx.query(
    `insert into payment_ledger (kind, method, order_id, customer_id, amount_cents)
     values ('charge', 'card', $1, $2, $3)`,
    [orderId, paid.customerId, paid.amountCents],
  );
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

export async function readBalance(tx: Transaction, customerId: string): Promise<number> {
  const { rows } = await tx.query<{ balance: number }>(
    'select balance_cents::float8 as balance from wallets where customer_id = $1',
    [customerId],
  );
  return rows[0]?.balance ?? 0;
}

/** Returns false, and adds nothing, if the wallet could come to hold more than a JSON number can say. */
export async function deposit(tx: Transaction, { customerId, amountCents }: Deposit): Promise<boolean> {
  const { rowCount } = await tx.query(
    `with credited as (
       insert into wallets as wallet (customer_id, balance_cents, deposited_cents) values ($1, $2, $2)
       on conflict (customer_id) do update
       set balance_cents = wallet.balance_cents + $2, deposited_cents = wallet.deposited_cents + $2
       where wallet.deposited_cents + $2 <= ${Number.MAX_SAFE_INTEGER}
       returning customer_id
     )
     insert into payment_ledger (kind, method, customer_id, amount_cents)
     select 'deposit', 'wallet', customer_id, $2 from credited`,
    [customerId, amountCents],
  );
  return rowCount === 1;
}

/** A request that finds its key being claimed waits, and then sees what became of the claim. */
export async function claimKey(
  tx: Transaction,
  key: string,
  claim: Deposit,
): Promise<'new' | 'same' | 'different'> {
  const values = [key, claim.customerId, claim.amountCents];
  const claimed = await tx.query(
    'insert into deposit_keys values ($1, $2, $3) on conflict do nothing',
    values,
  );
  if (claimed.rowCount === 1) return 'new';
  const same = await tx.query(
    'select from deposit_keys where idempotency_key = $1 and customer_id = $2 and amount_cents = $3',
    values,
  );
  return same.rowCount === 1 ? 'same' : 'different';
}
