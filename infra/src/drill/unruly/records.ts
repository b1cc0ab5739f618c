import type { Published, StoredOrder } from '../evidence.ts';
import { GATEWAY, type Rig } from '../rig.ts';
import type { Site } from './services/terms.ts';

export interface Entry {
  readonly dealId: string;
  readonly site: Site;
  readonly side: 'debit' | 'credit';
  readonly amount: number;
  readonly tenant: string;
  readonly role: string;
}

export interface Call {
  /** The deal whose handler made it. */
  readonly dealId: string;
  readonly call: string;
  readonly target: string;
  readonly answer: string;
}

export interface Payment {
  readonly dealId: string;
  readonly kind: 'charge' | 'refund';
  readonly amount: number;
}

/** What the participants, the provider and Kafka hold. None of it comes from Quadrille's tables. */
export interface Records {
  readonly deals: readonly Pick<StoredOrder, 'id' | 'status'>[];
  readonly entries: readonly Entry[];
  readonly totals: readonly { readonly account: string; readonly taken: number }[];
  readonly calls: readonly Call[];
  readonly payments: readonly Payment[];
  readonly published: readonly Published[];
}

const ENTRIES = 'select deal_id as "dealId", site, side, amount, tenant, role from entries';
const PAYMENTS = `select reference as "dealId", 'charge' as kind, amount_cents::int as amount from charges where status = 'charged'
  union all select reference, 'refund', amount_cents::int from refunds`;

export async function readRecords(rig: Rig, published: readonly Published[]): Promise<Records> {
  return {
    deals: await rig.query('desk', 'select id, status from deals'),
    entries: [...(await rig.query<Entry>('desk', ENTRIES)), ...(await rig.query<Entry>('depot', ENTRIES))],
    totals: await rig.query('depot', 'select account, taken::float8 from totals'),
    calls: await rig.query('desk', 'select deal_id as "dealId", call, target, answer from calls'),
    payments: await rig.query(GATEWAY, PAYMENTS),
    published,
  };
}
