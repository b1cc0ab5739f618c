import pg from 'pg';
import { QuadrilleError } from '../errors.ts';
import { labelOf, type Migration, type MigrationFiles } from './migration-files.ts';
import { doubtAbout, isStray } from './migration-names.ts';
import { onlyDestroys, refusal } from './migration-sql.ts';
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

/** Throws `MIGRATION_FAILED` for a file that was edited or renamed or may not be meant to run, and for a subfolder that is meant to be run. */
export function pendingOf(
  folders: readonly MigrationFiles[],
  applied: ReadonlyMap<string, string>,
): Migration[] {
  return folders.flatMap(({ owner, migrations, subfolders }) => {
    const pending = migrations.filter((migration) => isPending(migration, applied.get(labelOf(migration))));
    const names = migrations.map(({ name }) => name);
    for (const migration of pending) {
      const problem = renaming(migration, names, applied) ?? doubtOf(migration, names);
      if (problem) throw refusal(migration, problem);
    }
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

function renaming(
  migration: Migration,
  names: readonly string[],
  applied: ReadonlyMap<string, string>,
): string | undefined {
  const prefix = labelOf({ owner: migration.owner, name: '' });
  const [old] =
    [...applied].find(
      ([label, checksum]) =>
        checksum === migration.checksum &&
        label.startsWith(prefix) &&
        !names.includes(label.slice(prefix.length)),
    ) ?? [];
  // The old row stays, since an instance of the earlier build would run its file again without it.
  return (
    old &&
    `was applied as ${old}, and would run twice. Give it that name back, or record the new one: ${ledgerEntry(migration)}`
  );
}

function doubtOf(migration: Migration, names: readonly string[]): string | undefined {
  const doubt = doubtAbout(migration.name, names);
  if (doubt || !isStray(migration.name, names) || !onlyDestroys(migration)) return doubt;
  return 'has no number, and only drops or deletes. Move it away, or give it a number if it is to run.';
}

function isPending(migration: Migration, checksum: string | undefined): boolean {
  if (checksum === undefined || checksum === migration.checksum) return checksum === undefined;
  throw new QuadrilleError(
    'MIGRATION_FAILED',
    `Migration ${labelOf(migration)} was edited after it was applied. Restore it, and put the change in a new file. If this database needs none of the edit, set the file's checksum in quadrille.migrations to '${migration.checksum}'.`,
  );
}
