import type { DataOf, Transaction } from '@quadrille/core';
import type { PaymentCharged } from '@shop/schemas';

export type Payment = DataOf<typeof PaymentCharged>;

export interface Wallet {
  balanceCents: number;
}

export interface Deposit {
  readonly customerId: string;
  readonly amountCents: number;
}

/** Locks in the order of the ids, so that two groups cannot deadlock. */
export async function lockWallets(tx: Transaction, customerIds: string[]): Promise<Map<string, Wallet>> {
  const { rows } = await tx.query<Wallet & { id: string }>(
    `select customer_id as id, balance_cents::float8 as "balanceCents" from wallets
     where customer_id = any($1) order by customer_id for update`,
    [customerIds],
  );
  return new Map(rows.map((row) => [row.id, row]));
}

/** Stores the new balances, and adds the payments to the ledger. A free order leaves no entry. */
export function savePayments(
  tx: Transaction,
  wallets: ReadonlyMap<string, Wallet>,
  kind: 'charge' | 'refund',
  orders: readonly { readonly sagaId: string; readonly done: Payment }[],
): Promise<unknown> | undefined {
  const paid = orders.filter(({ done }) => done.amountCents !== 0);
  if (paid.length === 0) return undefined;
  return tx.query(
    `with recorded as (
       insert into payment_ledger (kind, method, order_id, customer_id, amount_cents)
       select $1, * from unnest($2::text[], $3::text[], $4::text[], $5::bigint[])
     )
     update wallets set balance_cents = cents
     from unnest($6::text[], $7::bigint[]) as balance (id, cents) where customer_id = id`,
    [
      kind,
      paid.map(({ done }) => done.payment),
      paid.map(({ sagaId }) => sagaId),
      paid.map(({ done }) => done.customerId),
      paid.map(({ done }) => done.amountCents),
      [...wallets.keys()],
      [...wallets.values()].map((wallet) => wallet.balanceCents),
    ],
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
