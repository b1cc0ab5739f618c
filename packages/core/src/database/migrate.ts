import pg from 'pg';
import type { Definition } from '../declare/definition.ts';
import { messageOf, QuadrilleError, Unavailable } from '../errors.ts';
import type { Database } from './database.ts';
import { type Migration, type MigrationFolder, readMigrations } from './migration-files.ts';
import { Postgres } from './postgres.ts';
import type { Queryable } from './session.ts';

// Migration libraries lock for a session and want a client of their own. This runs in one
// transaction instead, so that it works through PgBouncer and through a database adapter.
const LOCK = `select pg_advisory_xact_lock(hashtextextended('quadrille migrations', 0))`;
const LEDGER = `create schema if not exists quadrille;
create table if not exists quadrille.migrations (
  owner text not null,
  name text not null,
  checksum text not null,
  applied_at timestamptz not null default now(),
  primary key (owner, name)
);`;

/** Quadrille's tables, then the participant's own. */
export function migrationFolders({ name, migrations }: Definition): MigrationFolder[] {
  const core = { owner: '@quadrille/core', folder: new URL('../../migrations', import.meta.url) };
  return migrations ? [core, { owner: name, folder: migrations }] : [core];
}

/** Applies what is pending, all or nothing, and returns its names. Instances that start together take turns. */
export async function migrate<Tx>(
  database: Database<Tx>,
  folders: readonly MigrationFolder[],
): Promise<string[]> {
  const migrations = await readMigrations(folders);
  // A role that may not create tables can still start on a database that is up to date.
  if ((await pendingOf(database, migrations)).length === 0) return [];
  return database.transaction(
    async (session) => {
      await session.query(`set local idle_in_transaction_session_timeout = '1min'`);
      await session.query(LOCK);
      await session.query(LEDGER);
      const pending = await pendingOf(session, migrations);
      for (const migration of pending) {
        await session.query(scriptOf(migration)).catch((error: unknown) => {
          if (error instanceof Unavailable) throw error;
          const message = `Migration ${labelOf(migration)} failed, and nothing was changed: ${messageOf(error)}`;
          throw new QuadrilleError('MIGRATION_FAILED', message, { cause: error });
        });
      }
      return pending.map(labelOf);
    },
    { timeoutMs: 0, lockTimeoutMs: 0 },
  );
}

export function migrateDatabase(definition: Definition, url: string): Promise<string[]> {
  return withDatabase(url, (database) => migrate(database, migrationFolders(definition)));
}

export async function pendingMigrations(definition: Definition, url: string): Promise<string[]> {
  const migrations = await readMigrations(migrationFolders(definition));
  return (await withDatabase(url, (database) => pendingOf(database, migrations))).map(labelOf);
}

/** What `migrate` would do to an empty database, for someone who must run it by hand. */
export async function migrationScript(definition: Definition): Promise<string> {
  const scripts = (await readMigrations(migrationFolders(definition))).map(scriptOf);
  return `${['begin;', LEDGER, ...scripts, 'commit;'].join('\n\n')}\n`;
}

async function pendingOf(database: Queryable, migrations: readonly Migration[]): Promise<Migration[]> {
  const ledger = await database.query(`select 1 where to_regclass('quadrille.migrations') is not null`);
  const applied = ledger.length ? await database.query<Migration>('select * from quadrille.migrations') : [];
  const checksums = new Map(applied.map((migration) => [labelOf(migration), migration.checksum]));
  return migrations.filter((migration) => {
    const checksum = checksums.get(labelOf(migration));
    if (checksum === undefined || checksum === migration.checksum) return checksum === undefined;
    throw new QuadrilleError(
      'MIGRATION_FAILED',
      `Migration ${labelOf(migration)} was edited after it was applied. Restore it, and put the change in a new file.`,
    );
  });
}

function scriptOf(migration: Migration): string {
  const row = [migration.owner, migration.name, migration.checksum].map(pg.escapeLiteral).join(', ');
  return `${migration.sql.trim()}\n;\ninsert into quadrille.migrations (owner, name, checksum) values (${row});`;
}

function labelOf({ owner, name }: Migration): string {
  return `${owner}/${name}`;
}

async function withDatabase<Result>(
  url: string,
  use: (database: Postgres) => Promise<Result>,
): Promise<Result> {
  const database = new Postgres({ url, poolSize: 1 });
  try {
    return await use(database);
  } finally {
    await database.close();
  }
}
