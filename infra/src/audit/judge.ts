import { type Book, type BookRow, BOOKS, type Entry, type OrderRow } from './books.ts';

export interface Verdict {
  /** What no amount of waiting can put right. */
  readonly wrong: string[];
  /** What has yet to happen. */
  readonly owed: string[];
}

export type Rows = Partial<Record<Book['service'], BookRow>>;

/**
 * The books were read after the order was, and the gateway's last of all. So they hold everything that
 * led to the order's status, and may be ahead of it.
 */
export function judge(order: OrderRow, rows: Rows): Verdict {
  const verdict: Verdict = { wrong: [], owed: order.status === 'pending' ? ['it has not ended'] : [] };
  for (const book of BOOKS) judgeBook(order, book, rows[book.service], verdict);

  for (const kind of order.payment === 'card' ? ['charge', 'refund'] : []) {
    const recorded = written(rows.payment, kind) !== '';
    const booked = written(rows.gateway, kind) !== '';
    if (recorded && !booked) verdict.wrong.push(`payment has a ${kind} that the gateway never made`);
    if (booked && !recorded) verdict.owed.push(`payment has yet to record the gateway's ${kind}`);
  }
  return verdict;
}

function judgeBook(order: OrderRow, book: Book, row: BookRow | undefined, { wrong, owed }: Verdict): void {
  const { service, kinds } = book;
  const expected = inWords(book.expected(order));
  const done = written(row, kinds.done);
  const undone = written(row, kinds.undone);
  const confirmed = written(row, kinds.confirmed);
  const require = (kind: string | undefined, actual: string, allowed: string): void => {
    if (actual !== allowed)
      wrong.push(`${service} has ${kind} [${actual}] where it should have [${allowed}]`);
  };

  if (done || order.status === 'completed') require(kinds.done, done, expected);
  if (undone) require(kinds.undone, undone, order.status === 'completed' || confirmed ? '' : done);
  if (confirmed) require(kinds.confirmed, confirmed, order.status === 'cancelled' ? '' : done);

  const last = order.status === 'completed' ? kinds.confirmed : kinds.undone;
  if (order.status !== 'pending' && last && done && !undone && !confirmed) {
    owed.push(`${service} has yet to ${last} [${done}]`);
  }
}

function written(row: BookRow | undefined, wanted: string | undefined): string {
  return inWords(row?.entries.filter(([kind]) => kind === wanted).map(([, ...entry]) => entry) ?? []);
}

/** Equal only for the same entries, each as many times. */
function inWords(entries: readonly Entry[]): string {
  return entries
    .map(([amount, subject]) => `${amount} ${JSON.stringify(subject)}`)
    .toSorted()
    .join(', ');
}
