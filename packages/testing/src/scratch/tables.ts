import type { Queryable } from '@quadrille/core/internal/database';
import { ScratchTables } from '@quadrille/core/internal/driver';

/** Names are quoted, ready to go into SQL. */
export interface Table {
  readonly name: string;
  /** Those that an insert can set. */
  readonly stored: readonly string[];
  /** Those that come out the same when a statement runs again: no serial, identity or random default. */
  readonly repeatable: readonly string[];
}

const USERS_TABLES = String.raw`
  select c.oid::regclass::text as name,
    coalesce(array_agg(quote_ident(attname) order by attnum) filter (where attgenerated = ''), '{}') as stored,
    coalesce(array_agg(quote_ident(attname) order by attnum) filter (
      where attidentity = '' and coalesce(pg_get_expr(adbin, adrelid), '') !~ '(nextval|uuid\w*|random|_timestamp)\('
    ), '{}') as repeatable
  from pg_class c
  join pg_namespace n on n.oid = relnamespace
  join pg_attribute on attrelid = c.oid and attnum > 0 and not attisdropped
  left join pg_attrdef on adrelid = c.oid and adnum = attnum
  where relkind in ('r', 'p') and not relispartition
    and nspname !~ '^(pg_.*|information_schema|quadrille|quadrille_test)$'
    and not exists (select from pg_depend where objid = c.oid and deptype = 'e')
  group by c.oid order by 1`;

const SEQUENCES = `
  select format('select setval(%L, %s, %L)', format('%I.%I', schemaname, sequencename),
    coalesce(last_value, start_value), last_value is not null) as statement
  from pg_sequences`;

export function usersTables(database: Queryable): Promise<Table[]> {
  return database.query(USERS_TABLES);
}

/** Copies what the migrations left, and returns a script that brings the database back to it. */
export async function snapshot(database: Queryable, tables: readonly Table[]): Promise<string> {
  const sequences = await database.query<{ statement: string }>(SEQUENCES);
  const seeded: string[] = [];
  const inserts: string[] = [];
  for (const [index, { name, stored }] of tables.entries()) {
    if ((await database.query(`select from ${name} limit 1`)).length === 0) continue;
    const [copy, columns] = [`quadrille_test.rows_${index}`, stored.join(', ')];
    await database.query(`create table ${copy} as select ${columns} from ${name}`);
    seeded.push(name);
    inserts.push(`t${index} as (insert into ${name} (${columns}) overriding system value table ${copy})`);
  }
  return [
    await new ScratchTables(database).clearingScript(),
    'delete from quadrille_test.evidence',
    // Unlike a delete, this also makes the order of rows the same in every run.
    ...(tables.length > 0 ? [`truncate ${tables.map(({ name }) => name).join(', ')}`] : []),
    'set constraints all immediate',
    ...seeded.map((name) => `alter table ${name} disable trigger user`),
    // One statement, so that foreign keys are checked only when every row is back.
    ...(inserts.length > 0 ? [`with ${inserts.join(', ')} select`] : []),
    ...seeded.map((name) => `alter table ${name} enable trigger user`),
    ...sequences.map(({ statement }) => statement),
  ].join(';\n');
}

/** Every row of these tables, a line each, in an order that does not depend on how they were written. */
export async function dump(database: Queryable, tables: readonly Table[]): Promise<string[]> {
  if (tables.length === 0) return [];
  const selects = tables.map(
    ({ name, repeatable }, index) =>
      `select $${index + 1}::text || ' ' || to_jsonb(r.*)::text as line from (select ${repeatable.join(', ')} from ${name}) as r`,
  );
  const names = tables.map(({ name }) => name);
  const rows = await database.query<{ line: string }>(selects.join(' union all '), names);
  return rows.map(({ line }) => line).toSorted();
}
