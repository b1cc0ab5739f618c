import type { CheckoutStarted } from '@examples/marketplace/events.generated';
import type { Entry } from './records.ts';

type What = Entry['what'];

/** Each comes before the next, in any order that has both. */
const SEQUENCES: readonly (readonly What[])[] = [
  ['authorisation', 'shipment', 'capture', 'payout'],
  ['voided label', 'refund', 'release'],
];
const UNDONE_BY: Partial<Record<What, What>> = {
  reservation: 'release',
  authorisation: 'refund',
  label: 'voided label',
};

function nameOf({ what, sellerId, cents }: Omit<Entry, 'orderId'>): string {
  return `${what}${cents ? ` of ${cents}` : ''}${sellerId ? ` for ${sellerId}` : ''}`;
}

/** All that a completed order has, once each. */
function dueFor({ lines }: CheckoutStarted): Omit<Entry, 'orderId'>[] {
  const shares = new Map<string, number>();
  for (const { sellerId, cents } of lines) shares.set(sellerId, (shares.get(sellerId) ?? 0) + cents);
  const cents = [...shares.values()].reduce((sum, share) => sum + share);
  return [
    ...[...shares].flatMap(([sellerId, share]) => [
      { what: 'reservation' as const, sellerId },
      { what: 'payout' as const, sellerId, cents: share },
    ]),
    { what: 'authorisation', cents },
    { what: 'label' },
    { what: 'shipment' },
    { what: 'capture', cents },
  ];
}

/** Holds one ended order's goods and money against what was ordered. */
export function judgeBooks(order: CheckoutStarted, status: string, entries: readonly Entry[]): string[] {
  const names = entries.map(nameOf);
  const due = dueFor(order).flatMap((entry) => {
    if (status === 'completed') return nameOf(entry);
    const undo = UNDONE_BY[entry.what];
    return undo && names.includes(nameOf(entry)) ? [nameOf(entry), nameOf({ ...entry, what: undo })] : [];
  });
  const miscounted = [...new Set([...names, ...due])].flatMap((name) => {
    const [has, needs] = [names, due].map((list) => list.filter((each) => each === name).length);
    return has === needs ? [] : `${status}, with ${has} × ${name} in place of ${needs}`;
  });

  const isEarly = (a: Entry, b: Entry): boolean =>
    SEQUENCES.some((order) => order.includes(b.what) && order.indexOf(a.what) > order.indexOf(b.what)) &&
    Number(a.at) < Number(b.at);
  const misordered = entries.flatMap((a) =>
    entries.filter((b) => isEarly(a, b)).map((b) => `its ${nameOf(a)} came before its ${nameOf(b)}`),
  );
  return [...miscounted, ...misordered];
}
