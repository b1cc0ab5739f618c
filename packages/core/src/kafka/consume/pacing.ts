import type { Cursor, CursorPage } from './fetcher.ts';

/** The times of the first and last records of a partition's latest page. */
interface Span {
  readonly from: number;
  readonly to: number;
}

/** Keeps the partitions that one broker leads within a page of each other in time. */
export class Pacing<Place extends Cursor> {
  readonly #spans = new Map<Place, Span>();
  /** Each had more to give when it was last asked. One that then gives nothing holds nobody back. */
  readonly #behind = new Set<Place>();

  /** Those to fetch next, oldest first, since the broker fills its response in that order. */
  choose(cursors: readonly Place[]): Place[] {
    const spanOf = (cursor: Place): Span => this.#spans.get(cursor) ?? { from: 0, to: 0 };
    const inOrder = cursors.toSorted((a, b) => spanOf(a).to - spanOf(b).to);
    const slowest = inOrder.find((cursor) => this.#behind.has(cursor));
    const chosen = inOrder.filter((cursor) => !slowest || spanOf(cursor).from <= spanOf(slowest).to);
    for (const cursor of chosen) this.#behind.delete(cursor);
    return chosen;
  }

  passed({ cursor, records, next }: CursorPage<Place>): void {
    if (next < cursor.end) this.#behind.add(cursor);
    const [first, last] = [records[0], records.at(-1)];
    if (!first || !last) return;
    // A time in the future would leave its partition waiting for that time.
    const to = Math.min(last.timestamp, Date.now());
    this.#spans.set(cursor, { from: Math.min(first.timestamp, to), to });
  }
}
