import type { Published, StoredOrder } from '../evidence.ts';
import { GATEWAY, type Rig } from '../rig.ts';

/** One thing that was done for an order. Times are in milliseconds, on the clock of the one Postgres. */
export interface Entry {
  readonly orderId: string;
  readonly what:
    | 'reservation'
    | 'release'
    | 'authorisation'
    | 'refund'
    | 'label'
    | 'voided label'
    | 'shipment'
    | 'capture'
    | 'payout'
    | 'place in a queue';
  readonly sellerId?: string | null;
  readonly cents?: number | null;
  readonly at?: number | null;
}

/** What the services, the bank and Kafka hold. None of it comes from Quadrille's tables. */
export interface Records {
  readonly orders: readonly Pick<StoredOrder, 'id' | 'status'>[];
  readonly entries: readonly Entry[];
  readonly stock: readonly { readonly product: string; readonly available: number }[];
  readonly published: readonly Published[];
}

const entries = (
  what: Entry['what'],
  from: string,
  { id = 'order_id', seller = 'null', cents = 'null', at = 'null' } = {},
): string =>
  `select ${id} as "orderId", '${what}' as what, ${seller}::text as "sellerId", ${cents}::int as cents,
    date_part('epoch', ${at}::timestamptz) * 1000 as at from ${from}`;
const AT_THE_BANK = { id: 'reference', cents: 'amount_cents', at: 'at' };

const BOOKS = {
  warehouse: [
    entries('reservation', 'reservations', { seller: 'seller_id' }),
    entries('release', 'reservations where released_at is not null', {
      seller: 'seller_id',
      at: 'released_at',
    }),
    entries('label', 'labels'),
    entries('voided label', 'labels where voided_at is not null', { at: 'voided_at' }),
    entries('shipment', 'shipments', { at: 'at' }),
    entries('place in a queue', 'packing_list'),
  ],
  payments: [
    entries('payout', 'payouts', { seller: 'seller_id', cents: 'cents', at: 'at' }),
    entries('place in a queue', 'review_queue'),
  ],
  [GATEWAY]: [
    entries('authorisation', `charges where status = 'charged'`, AT_THE_BANK),
    entries('refund', 'refunds', AT_THE_BANK),
    entries('capture', 'captures', AT_THE_BANK),
  ],
};

export async function readRecords(rig: Rig, published: readonly Published[]): Promise<Records> {
  const books = Object.entries(BOOKS).map(([service, parts]) =>
    rig.query<Entry>(service, parts.join(' union all ')),
  );
  return {
    entries: (await Promise.all(books)).flat(),
    orders: await rig.query('orders', 'select id, status from orders'),
    stock: await rig.query('warehouse', `select seller_id || ' ' || sku as product, available from stock`),
    published,
  };
}
