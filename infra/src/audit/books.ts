// What each database says about each order, and what it ought to say. The rules are stated again
// here, and not imported from the services, so that a mistake in one cannot vouch for itself.

export interface OrderRow {
  readonly id: string;
  readonly status: 'pending' | 'completed' | 'cancelled';
  readonly customerId: string;
  readonly items: readonly { readonly sku: string; readonly quantity: number }[];
  readonly totalCents: number;
  readonly payment: string;
  /** Since it was placed or, if it has ended, since then. */
  readonly ageMs: number;
}

/** How much, and of which product or for whose account. */
export type Entry = readonly [amount: number, subject: string];

export interface BookRow {
  readonly id: string;
  readonly entries: readonly (readonly [kind: string, ...Entry])[];
}

export interface Book {
  readonly service: 'inventory' | 'payment' | 'points' | 'gateway';
  /** The kinds of entry that its step, its undo and its confirm write. */
  readonly kinds: { readonly done: string; readonly undone: string; readonly confirmed?: string };
  /** Gives `order_id, kind, amount, subject` for each entry that belongs to an order. */
  readonly entries: string;
  /** Gives a `problem` for each running total that is not the sum of its ledger. */
  readonly totals?: string;
  expected(order: OrderRow): Entry[];
}

export const ORDERS = `
  select id, status, customer_id as "customerId", items, total_cents::float8 as "totalCents", payment,
    extract(epoch from clock_timestamp() - coalesce(ended_at, placed_at))::float8 * 1000 as "ageMs"
  from orders order by id`;

export function entriesByOrder(book: Book): string {
  return `select order_id as id, json_agg(json_build_array(kind, amount, subject)) as entries
    from (${book.entries}) as entry (order_id, kind, amount, subject) group by order_id order by order_id`;
}

function total(table: string, key: string, column: string, ledger: string, change: string): string {
  return `
    select format('%s of %s is %s, but its ledger adds up to %s', '${column}', to_json(${key}), coalesce(${column}, 0), coalesce(sum, 0)) as problem
    from ${table} full join (select ${key}, sum(${change}) from ${ledger} group by ${key}) as summed using (${key})
    where coalesce(${column}, 0) <> coalesce(sum, 0)`;
}

export const BOOKS: readonly Book[] = [
  {
    service: 'inventory',
    kinds: { done: 'freeze', undone: 'release', confirmed: 'ship' },
    entries: `select coalesce(order_id, ''), kind, quantity, sku from stock_ledger where kind <> 'count'`,
    totals: [
      total(
        'stock',
        'sku',
        'on_hand',
        'stock_ledger',
        `case kind when 'count' then quantity when 'ship' then -quantity end`,
      ),
      total(
        'stock',
        'sku',
        'frozen',
        'stock_ledger',
        `case kind when 'count' then 0 when 'freeze' then quantity else -quantity end`,
      ),
    ].join(' union all '),
    expected: ({ items }) =>
      [...new Set(items.map((item) => item.sku))].map((sku) => [
        items.reduce((units, item) => units + (item.sku === sku ? item.quantity : 0), 0),
        sku,
      ]),
  },
  {
    service: 'payment',
    kinds: { done: 'charge', undone: 'refund' },
    entries: `select coalesce(order_id, ''), kind, amount_cents, method || ' of ' || customer_id from payment_ledger where kind <> 'deposit'`,
    totals: [
      total(
        'wallets',
        'customer_id',
        'balance_cents',
        'payment_ledger',
        `case when method = 'card' then 0 when kind = 'charge' then -amount_cents else amount_cents end`,
      ),
      total(
        'wallets',
        'customer_id',
        'deposited_cents',
        'payment_ledger',
        `case kind when 'deposit' then amount_cents end`,
      ),
    ].join(' union all '),
    expected: ({ totalCents, payment, customerId }) =>
      totalCents > 0 ? [[totalCents, `${payment} of ${customerId}`]] : [],
  },
  {
    service: 'points',
    kinds: { done: 'award', undone: 'revoke' },
    entries: 'select order_id, kind, points, customer_id from points_ledger',
    totals: total(
      'accounts',
      'customer_id',
      'points',
      'points_ledger',
      `case kind when 'award' then points else -points end`,
    ),
    expected: ({ totalCents, customerId }) =>
      totalCents >= 100 ? [[Math.floor(totalCents / 100), customerId]] : [],
  },
  {
    service: 'gateway',
    kinds: { done: 'charge', undone: 'refund' },
    entries: `select reference, 'charge', amount_cents, 'card' from charges where status = 'charged'
      union all select reference, 'refund', amount_cents, 'card' from refunds`,
    expected: ({ totalCents, payment }) =>
      payment === 'card' && totalCents > 0 ? [[totalCents, 'card']] : [],
  },
];
