import type { Transaction } from '@quadrille/core';

/** The most that a JSON number holds exactly. */
export const MAX_POINTS = Number.MAX_SAFE_INTEGER;

export interface Credit {
  readonly customerId: string;
  readonly points: number;
}

export interface Account {
  readonly points: number;
  readonly suspended: boolean;
}

export type Refusal = 'suspended' | 'full';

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

export async function readAccount(tx: Transaction, customerId: string): Promise<Account> {
  const { rows } = await tx.query<Account>(
    'select points::float8, suspended from accounts where customer_id = $1',
    [customerId],
  );
  return rows[0] ?? { points: 0, suspended: false };
}

export async function setSuspended(
  tx: Transaction,
  customerId: string,
  suspended: boolean,
): Promise<Account> {
  await tx.query(
    `insert into accounts (customer_id, suspended) values ($1, $2)
     on conflict (customer_id) do update set suspended = $2`,
    [customerId, suspended],
  );
  return readAccount(tx, customerId);
}
