import type { Page } from './api/shapes.ts';
import type { Conditions } from './sql.ts';

export interface Paging<Cursor> {
  readonly limit: number;
  readonly after?: Cursor;
  readonly before?: Cursor;
}

interface List<Item, Cursor> {
  readonly where: Conditions;
  /** The columns that sort it, from the greatest down unless it `ascends`. */
  readonly key: readonly string[];
  readonly ascends?: boolean;
  /** SQL for the values of those columns at a cursor. */
  keyAt(cursor: Cursor): string;
  cursorOf(item: Item): string;
  /** Runs the query. By then `where` has the cursor too. */
  read(order: string, limit: number): Promise<Item[]>;
}

/** Reads the first rows of a list, those after a cursor, or those just before one. */
export async function readPage<Item, Cursor>(
  { limit, after, before }: Paging<Cursor>,
  list: List<Item, Cursor>,
): Promise<Page<Item>> {
  const { where, key, ascends = false } = list;
  const isBackward = before !== undefined;
  const [beyond, direction] = ascends === isBackward ? ['<', 'desc'] : ['>', 'asc'];
  const cursor = before ?? after;
  if (cursor !== undefined) where.add(`(${key.join(', ')}) ${beyond} (${list.keyAt(cursor)})`);
  const rows = await list.read(key.map((column) => `${column} ${direction}`).join(', '), limit + 1);

  const items = isBackward ? rows.slice(0, limit).toReversed() : rows.slice(0, limit);
  const [first, last] = [items[0], items.at(-1)];
  const hasMore = rows.length > limit;
  const hasPrevious = isBackward ? hasMore : after !== undefined;
  return {
    items,
    next: last && (isBackward || hasMore) ? list.cursorOf(last) : null,
    previous: first && hasPrevious ? list.cursorOf(first) : undefined,
  };
}
