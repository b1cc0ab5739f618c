import type { Queryable } from '@quadrille/core/internal/database';

export interface Counted {
  readonly flow: string;
  readonly status: string;
  readonly reached: Readonly<Record<string, number | null>>;
}

/** Moves the counts of sagas by status and by event, for rows that were `before` and are now `after`. */
export async function saveTallies(
  database: Queryable,
  before: readonly Counted[],
  after: readonly Counted[],
): Promise<void> {
  await database.query(
    `insert into console.tallies as old select * from json_populate_recordset(null::console.tallies, $1)
     on conflict (flow, kind, name) do update set count = old.count + excluded.count`,
    [JSON.stringify(tallyChanges(before, after))],
  );
}

function tallyChanges(before: readonly Counted[], after: readonly Counted[]): object[] {
  const changes = new Map<string, { flow: string; kind: string; name: string; count: number }>();
  function add(flow: string, kind: string, name: string, count: number): void {
    const key = `${flow}\n${kind}\n${name}`;
    changes.set(key, { flow, kind, name, count: count + (changes.get(key)?.count ?? 0) });
  }
  function tally({ flow, status, reached }: Counted, count: number): void {
    add(flow, 'status', status, count);
    for (const event of Object.keys(reached)) add(flow, 'event', event, count);
  }
  for (const saga of before) tally(saga, -1);
  for (const saga of after) tally(saga, 1);
  return [...changes.values()].filter(({ count }) => count !== 0);
}
