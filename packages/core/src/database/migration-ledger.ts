import pg from 'pg';
import { QuadrilleError } from '../errors.ts';
import { labelOf, type Migration, type MigrationFiles } from './migration-files.ts';
import type { Queryable } from './session.ts';

// "If not exists" would ask for the right to create even what is there.
export const CREATE_LEDGER = `do $$ begin
  if to_regnamespace('quadrille') is null then
    create schema quadrille;
  end if;
  if to_regclass('quadrille.migrations') is null then
    create table quadrille.migrations (
      owner text not null,
      name text not null,
      checksum text not null,
      applied_at timestamptz not null default now(),
      primary key (owner, name)
    );
  end if;
end $$;`;

export function ledgerEntry({ owner, name, checksum }: Migration): string {
  const row = [owner, name, checksum].map(pg.escapeLiteral).join(', ');
  return `insert into quadrille.migrations (owner, name, checksum) values (${row});`;
}

/** Each applied migration's checksum, by its label. */
export async function appliedIn(database: Queryable): Promise<Map<string, string>> {
  const ledger = await database.query(`select 1 where to_regclass('quadrille.migrations') is not null`);
  const applied = ledger.length ? await database.query<Migration>('select * from quadrille.migrations') : [];
  return new Map(applied.map((migration) => [labelOf(migration), migration.checksum]));
}

/** Throws `MIGRATION_FAILED` for a file that was edited, and for a subfolder that is meant to be run. */
export function pendingOf(
  folders: readonly MigrationFiles[],
  applied: ReadonlyMap<string, string>,
): Migration[] {
  return folders.flatMap(({ owner, migrations, subfolders }) => {
    const pending = migrations.filter((migration) => isPending(migration, applied.get(labelOf(migration))));
    // A service whose files are all applied keeps starting, whatever lies beside them.
    const name = subfolders.find(
      (each) => migrations.length === 0 || (pending.length > 0 && /^v?\d/i.test(each)),
    );
    if (name === undefined) return pending;
    throw new QuadrilleError(
      'MIGRATION_FAILED',
      `${labelOf({ owner, name })} is a subfolder, and its SQL would not be run. Move each migration up into a file of its own, such as "${name}.sql", or move the subfolder away.`,
    );
  });
}

function isPending(migration: Migration, checksum: string | undefined): boolean {
  if (checksum === undefined || checksum === migration.checksum) return checksum === undefined;
  throw new QuadrilleError(
    'MIGRATION_FAILED',
    `Migration ${labelOf(migration)} was edited after it was applied. Restore it, and put the change in a new file. If this database needs none of the edit, set the file's checksum in quadrille.migrations to '${migration.checksum}'.`,
  );
}
