import type { Queryable, Session } from '../database/session.ts';
import { columnsOf, type Key } from './states.ts';

export type Part = readonly [name: string, value: unknown];

export interface Wanted {
  readonly key: Key;
  /** Default: all that the saga has. */
  readonly names?: readonly string[];
}

// `offset 0` keeps each look-up an index probe.
const reading = (condition: string): string => `
  select n, name, value::text
  from unnest((select $2::text[]), (select $3::text[]), (select $4::int[]), (select $5::text[])) as w (id, handler, n, wanted),
    lateral (
      select name, value from quadrille.plan_parts p
      where saga_id = w.id and participant = $1 and p.handler = w.handler ${condition} offset 0
    ) as part`;
const [READ_ALL, READ_NAMED] = [reading(''), reading('and name = w.wanted')];

/** The parts of each saga's plan, in one round trip. The caller holds the origin's locks. */
export async function readParts(
  session: Queryable,
  participant: string,
  wanted: readonly Wanted[],
): Promise<Part[][]> {
  const found = wanted.map((): Part[] => []);
  const read = async (
    sql: string,
    probes: readonly { key: Key; n: number; name?: string }[],
  ): Promise<void> => {
    if (probes.length === 0) return;
    const rows = await session.query<{ n: number; name: string; value: string }>(sql, [
      participant,
      ...columnsOf(probes.map(({ key }) => key)),
      probes.map(({ n }) => n),
      probes.flatMap(({ name }) => name ?? []),
    ]);
    for (const { n, name, value } of rows) found[n]?.push([name, JSON.parse(value)]);
  };
  await Promise.all([
    read(
      READ_ALL,
      wanted.flatMap(({ key, names }, n) => (names ? [] : { key, n })),
    ),
    read(
      READ_NAMED,
      wanted.flatMap(({ key, names = [] }, n) => names.map((name) => ({ key, n, name }))),
    ),
  ]);
  return found;
}

export function writeParts<Tx>(
  session: Session<Tx>,
  participant: string,
  sagas: readonly { readonly key: Key; readonly parts: ReadonlyMap<string, unknown> }[],
): void {
  const rows = sagas.flatMap(({ key, parts }) => [...parts].map(([name, value]) => ({ key, name, value })));
  session.queue(
    `insert into quadrille.plan_parts (participant, saga_id, handler, name, value)
     select $1, saga_id, handler, name, value::json
     from unnest($2::text[], $3::text[], $4::text[], $5::text[]) as p (saga_id, handler, name, value)
     on conflict (saga_id, participant, handler, name) do update set value = excluded.value`,
    [
      participant,
      ...columnsOf(rows.map(({ key }) => key)),
      rows.map(({ name }) => name),
      rows.map(({ value }) => JSON.stringify(value)),
    ],
  );
}

export function deleteParts<Tx>(session: Session<Tx>, participant: string, keys: readonly Key[]): void {
  session.queue(
    `delete from quadrille.plan_parts where ctid = any(array(
       select part.ctid from unnest((select $2::text[]), (select $3::text[])) as w (id, handler), lateral (
         select ctid from quadrille.plan_parts p where saga_id = w.id and participant = $1 and p.handler = w.handler offset 0
       ) as part))`,
    [participant, ...columnsOf(keys)],
  );
}
