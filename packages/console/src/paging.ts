import type { Queryable } from '@quadrille/core/internal/database';
import type { Page } from './api/shapes.ts';
import type { Conditions } from './sql.ts';

/** A list, which descends by its key. */
export interface List<Item, Cursor> {
  readonly where: Conditions;
  /** The columns of the key, each with its value in a cursor. */
  readonly key: Readonly<Record<string, (cursor: Cursor) => unknown>>;
  /** The query, given its conditions, and the `order by` and `limit` that go with them. */
  sql(where: string, order: string, limit: string): string;
  cursorOf(item: Item): string;
}

/** Reads the first rows of a list, those after a cursor, or those just before one. */
export async function readPage<Item, Cursor>(
  database: Queryable,
  { limit, after, before }: { limit: number; after?: Cursor; before?: Cursor },
  list: List<Item, Cursor>,
): Promise<Page<Item>> {
  const { where, key } = list;
  const columns = Object.keys(key);
  const isBackward = before !== undefined;
  const cursor = before ?? after;
  if (cursor !== undefined) {
    const values = Object.values(key).map((valueIn) => where.bind(valueIn(cursor)));
    where.add(`(${columns.join(', ')}) ${isBackward ? '>' : '<'} (${values.join(', ')})`);
  }
  const order = columns.map((column) => `${column} ${isBackward ? 'asc' : 'desc'}`).join(', ');
  const rows = await database.query<Item>(
    list.sql(where.sql, `order by ${order}`, `limit ${limit + 1}`),
    where.parameters,
  );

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
