import { setTimeout as sleep } from 'node:timers/promises';
import type { Definition } from '../declare/definition.ts';
import { QuadrilleError } from '../errors.ts';
import type { Database } from './database.ts';
import { Contention } from './errors.ts';
import { failed, needsCommit } from './migration-failure.ts';
import { labelOf, type MigrationFiles, type MigrationFolder, readMigrations } from './migration-files.ts';
import { appliedIn, CREATE_LEDGER, ledgerEntry, pendingOf } from './migration-ledger.ts';
import { isStray } from './migration-names.ts';
import { sqlOf } from './migration-sql.ts';
import { Postgres } from './postgres.ts';
import { requireSupportedPostgres } from './server-version.ts';
import type { Queryable } from './session.ts';

// Migration libraries lock for a session and want a client of their own. This runs in one
// transaction instead, so that it works through PgBouncer and through a database adapter.
const LOCK = `select pg_advisory_xact_lock(hashtextextended('quadrille migrations', 0))`;
const SETTINGS = `select current_setting('role') as role,
  (select coalesce(json_object_agg(name, setting), '{}')::text from pg_settings where source = 'session') as others`;
// A null resets the setting.
const RESTORE_SETTINGS = `select set_config(name, $1::text::json ->> name, false) from pg_settings
  where source = 'session' and name not in ('transaction_isolation', 'transaction_read_only', 'transaction_deferrable')`;
/** A later file may fail unless one that has this is committed first. */
const SETTLED_BY_COMMIT = /\b(add\s+value|deferred)\b/i;

export interface MigrateOptions {
  readonly log?: { warn(details: object, message: string): void };
  /** One wait for a lock. It is short, since the service's own queries queue up behind it. */
  readonly lockTimeoutMs?: number;
  readonly attempts?: number;
}

/** What a connection of the pool has before any migration runs on it. */
interface Settings {
  readonly role: string;
  readonly others: string;
}

/** Quadrille's tables, then the participant's own. */
export function migrationFolders({ name, migrations }: Definition): MigrationFolder[] {
  const core = { owner: '@quadrille/core', folder: new URL('../../migrations', import.meta.url) };
  return migrations ? [core, { owner: name, folder: migrations }] : [core];
}

/**
 * Applies what is pending and returns its names. It is all or nothing, unless Postgres wants a commit
 * between two files. Instances that start together take turns.
 */
export async function migrate<Tx>(
  database: Database<Tx>,
  folders: readonly MigrationFolder[],
  { log, lockTimeoutMs = 3000, attempts = 10 }: MigrateOptions = {},
): Promise<string[]> {
  const files = await readMigrations(folders);
  const pending = await checkedPending(database, files);
  if (log) warnOfOddFiles(log, files, pending);
  // A role that may not create tables can still start on a database that is up to date.
  if (pending.length === 0) return [];
  const [settings = { role: 'none', others: '{}' }] = await database.query<Settings>(SETTINGS);
  const applied: string[] = [];
  for (let attempt = 1; ;) {
    try {
      const { labels, isDone } = await database.transaction(
        (session) => applyPending(session, files, settings, lockTimeoutMs, applied.at(-1)),
        { timeoutMs: 0, lockTimeoutMs: 0 },
      );
      applied.push(...labels);
      if (isDone) return applied;
    } catch (error) {
      const isLocked = error instanceof QuadrilleError && error.cause instanceof Contention;
      if (!isLocked || attempt === attempts) throw error;
      log?.warn({ attempt, attempts, reason: error.message }, 'a migration is waiting for a lock');
      await sleep(lockTimeoutMs / 3);
      attempt++;
    }
  }
}

export function migrateDatabase(
  definition: Definition,
  url: string,
  options?: MigrateOptions,
): Promise<string[]> {
  return withDatabase(url, (database) => migrate(database, migrationFolders(definition), options));
}

export async function pendingMigrations(definition: Definition, url: string): Promise<string[]> {
  const files = await readMigrations(migrationFolders(definition));
  return withDatabase(url, (database) => checkedPending(database, files));
}

/** What `migrate` would do to an empty database, for someone who must run it by hand. */
export async function migrationScript(definition: Definition): Promise<string> {
  const scripts = pendingOf(await readMigrations(migrationFolders(definition)), new Map()).map(
    (migration) => `${sqlOf(migration)}\n;\nreset all;\n${ledgerEntry(migration)}`,
  );
  const first = scripts.findIndex((script) => SETTLED_BY_COMMIT.test(script));
  const parts = scripts.map((script, index) =>
    first >= 0 && index > first ? `commit;\nbegin;\n${script}` : script,
  );
  return `${['begin;', CREATE_LEDGER, ...parts, 'commit;'].join('\n\n')}\n`;
}

function warnOfOddFiles(
  log: NonNullable<MigrateOptions['log']>,
  files: readonly MigrationFiles[],
  pending: readonly string[],
): void {
  const subfolders = files.flatMap(({ owner, subfolders }) =>
    subfolders.map((name) => labelOf({ owner, name })),
  );
  if (subfolders.length > 0)
    log.warn({ subfolders }, `SQL in subfolders of the migrations is not run: ${subfolders.join(', ')}`);
  for (const { migrations } of files) {
    const names = migrations.map(({ name }) => name);
    for (const migration of migrations.filter(({ name }) => isStray(name, names)).map(labelOf)) {
      if (pending.includes(migration))
        log.warn(
          { migration },
          `${migration} has no number, but runs as a migration, in the order of its name`,
        );
    }
  }
}

/** The labels of what is pending. A file that cannot be run is refused here, before anything is changed. */
async function checkedPending(database: Queryable, files: readonly MigrationFiles[]): Promise<string[]> {
  const pending = pendingOf(files, await appliedIn(database).catch(failed('Reading quadrille.migrations')));
  await requireSupportedPostgres(database);
  pending.forEach(sqlOf);
  return pending.map(labelOf);
}

async function applyPending(
  session: Queryable,
  files: readonly MigrationFiles[],
  settings: Settings,
  lockTimeoutMs: number,
  lastCommitted: string | undefined,
): Promise<{ labels: string[]; isDone: boolean }> {
  const limit = (lockMs: number): Promise<unknown> =>
    session.query(`select set_config('idle_in_transaction_session_timeout', '1min', true),
      set_config('statement_timeout', '0', true), set_config('lock_timeout', '${lockMs}', true)`);
  // Another instance's turn lasts as long as its migrations do, and waiting for it holds nobody up.
  await limit(0);
  await session.query(LOCK);
  await session.query(CREATE_LEDGER).catch(failed('Creating quadrille.migrations'));
  const pending = pendingOf(files, await appliedIn(session));
  const labels: string[] = [];
  for (const migration of pending) {
    const apply = async (): Promise<void> => {
      await limit(lockTimeoutMs);
      await session.query(`${sqlOf(migration)}\n;`);
      // What a file sets must reach neither the next file nor the handlers that get this connection.
      await session.query('reset session authorization');
      await session.query(`select set_config('role', $1, false)`, [settings.role]);
      await session.query(RESTORE_SETTINGS, [settings.others]);
      await session.query(ledgerEntry(migration));
    };
    await session.query('savepoint quadrille_migration');
    try {
      await apply();
    } catch (error) {
      if (labels.length === 0 || !needsCommit(error))
        failed(`Migration ${labelOf(migration)}`, lastCommitted)(error);
      await session.query('rollback to savepoint quadrille_migration');
      return { labels, isDone: false };
    }
    await session.query('release savepoint quadrille_migration');
    labels.push(labelOf(migration));
  }
  return { labels, isDone: true };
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
