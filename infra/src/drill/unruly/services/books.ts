import type { Transaction } from '@quadrille/core';
import type { Site, Terms } from './terms.ts';

export interface Booking {
  readonly tx: Transaction;
  readonly dealId: string;
  readonly site: Site;
  readonly terms: Terms;
}

const ENTRY = 'insert into entries (deal_id, site, side, amount) values ($1, $2, $3, $4)';
const TOTAL =
  'insert into totals values ($1, $2) on conflict (account) do update set taken = totals.taken + $2';

function totalOf({
  site,
  terms: { sku, quantity, customerId, amountCents },
}: Booking): unknown[] | undefined {
  if (site === 'take-stock' || site === 'return-stock')
    return [sku, site === 'take-stock' ? quantity : -quantity];
  if (site === 'take-money' || site === 'refund')
    return [customerId, site === 'refund' ? -amountCents : amountCents];
  return undefined;
}

/** A transfer in several statements, with room in the middle for something to go wrong. */
export async function book(booking: Booking, midway?: () => Promise<unknown>): Promise<void> {
  const { tx, dealId, site, terms } = booking;
  await tx.query(ENTRY, [dealId, site, 'debit', terms.amountCents]);
  await midway?.();
  await tx.query(ENTRY, [dealId, site, 'credit', terms.amountCents]);
  const total = totalOf(booking);
  if (total) await tx.query(TOTAL, total);
}

export async function insertDeal(tx: Transaction, id: string, terms: Terms, placed: boolean): Promise<void> {
  await tx.query('insert into deals values ($1, $2, $3)', [id, JSON.stringify(terms), placed]);
}

/** Does not ask whether it had ended: that it ends once is for Quadrille to see to. */
export async function endDeal(
  tx: Transaction,
  id: string,
  status: 'completed' | 'cancelled',
): Promise<Terms> {
  const { rows } = await tx.query<{ terms: Terms }>(
    'update deals set status = $2, ended_at = clock_timestamp() where id = $1 returning terms',
    [id, status],
  );
  if (!rows[0]) throw new Error(`There is no deal ${id} to end.`);
  return rows[0].terms;
}
