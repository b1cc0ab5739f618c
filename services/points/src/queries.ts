import type { Transaction } from '@quadrille/core';
import type { Account, Credit } from './rules.ts';

export type { Account };

const ACCOUNT = 'customer_id as id, points::float8, suspended';

/** Locks in the order of the ids, so that groups do not deadlock. A row must exist to be locked, so new accounts are opened. */
export async function lockAccounts(tx: Transaction, customerIds: string[]): Promise<Map<string, Account>> {
  const found = await tx.query<Account & { id: string }>(
    `select ${ACCOUNT} from accounts where customer_id = any($1) order by customer_id for update`,
    [customerIds],
  );
  const accounts = new Map(found.rows.map((row) => [row.id, row]));
  if (accounts.size === customerIds.length) return accounts;
  const opened = await tx.query<Account & { id: string }>(
    `insert into accounts (customer_id) select unnest($1::text[])
     on conflict (customer_id) do update set points = accounts.points returning ${ACCOUNT}`,
    [customerIds.filter((id) => !accounts.has(id))],
  );
  for (const row of opened.rows) accounts.set(row.id, row);
  return accounts;
}

/** Stores the new totals, and adds the credits to the ledger. One of no points leaves no entry. */
export function savePoints(
  tx: Transaction,
  accounts: ReadonlyMap<string, Account>,
  kind: 'award' | 'revoke',
  orders: readonly { readonly sagaId: string; readonly done: Credit }[],
): Promise<unknown> {
  const credits = orders.filter(({ done }) => done.points !== 0);
  return tx.query(
    `with recorded as (
       insert into points_ledger (kind, order_id, customer_id, points)
       select $1, * from unnest($2::text[], $3::text[], $4::bigint[])
     )
     update accounts set points = total
     from unnest($5::text[], $6::bigint[]) as account (id, total) where customer_id = id`,
    [
      kind,
      credits.map(({ sagaId }) => sagaId),
      credits.map(({ done }) => done.customerId),
      credits.map(({ done }) => done.points),
      [...accounts.keys()],
      [...accounts.values()].map((account) => account.points),
    ],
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
