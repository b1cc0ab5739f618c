import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Definition } from '../declare/definition.ts';
import { messageOf, QuadrilleError, Unavailable } from '../errors.ts';
import type { Database } from './database.ts';
import { Contention, sqlStateOf } from './errors.ts';
import { labelOf, type MigrationFiles, type MigrationFolder, readMigrations } from './migration-files.ts';
import { appliedIn, CREATE_LEDGER, ledgerEntry, pendingOf } from './migration-ledger.ts';
import { sqlOf } from './migration-sql.ts';
import { Postgres } from './postgres.ts';
import type { Queryable } from './session.ts';

// Migration libraries lock for a session and want a client of their own. This runs in one
// transaction instead, so that it works through PgBouncer and through a database adapter.
const LOCK = `select pg_advisory_xact_lock(hashtextextended('quadrille migrations', 0))`;
const SETTINGS = `select current_setting('role') as role,
  (select coalesce(json_object_agg(name, setting), '{}')::text from pg_settings where source = 'session') as others`;
// A null resets the setting.
const RESTORE_SETTINGS = `select set_config(name, $1::text::json ->> name, false) from pg_settings
  where source = 'session' and name not in ('transaction_isolation', 'transaction_read_only', 'transaction_deferrable')`;
/** A file that the server lacks, such as an extension's. It is in the class of I/O errors, but is no outage. */
const UNDEFINED_FILE = '58P01';

export interface MigrateOptions {
  readonly log?: Pick<Logger, 'warn'>;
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

/** Applies what is pending, all or nothing, and returns its names. Instances that start together take turns. */
export async function migrate<Tx>(
  database: Database<Tx>,
  folders: readonly MigrationFolder[],
  { log, lockTimeoutMs = 3000, attempts = 10 }: MigrateOptions = {},
): Promise<string[]> {
  const files = await readMigrations(folders);
  const pending = await checkedPending(database, files);
  const subfolders = files.flatMap(({ owner, subfolders }) =>
    subfolders.map((name) => labelOf({ owner, name })),
  );
  if (subfolders.length > 0) log?.warn({ subfolders }, 'SQL in subfolders of the migrations is not run');
  // A role that may not create tables can still start on a database that is up to date.
  if (pending.length === 0) return [];
  const [settings = { role: 'none', others: '{}' }] = await database.query<Settings>(SETTINGS);
  for (let attempt = 1; ; attempt++) {
    try {
      return await database.transaction((session) => applyPending(session, files, settings, lockTimeoutMs), {
        timeoutMs: 0,
        lockTimeoutMs: 0,
      });
    } catch (error) {
      const isLocked = error instanceof QuadrilleError && error.cause instanceof Contention;
      if (!isLocked || attempt === attempts) throw error;
      log?.warn({ attempt, attempts, reason: error.message }, 'a migration is waiting for a lock');
      await sleep(lockTimeoutMs / 3);
    }
  }
}

export function migrateDatabase(definition: Definition, url: string): Promise<string[]> {
  return withDatabase(url, (database) => migrate(database, migrationFolders(definition)));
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
  return `${['begin;', CREATE_LEDGER, ...scripts, 'commit;'].join('\n\n')}\n`;
}

/** The labels of what is pending. A file that cannot be run is refused here, before anything is changed. */
async function checkedPending(database: Queryable, files: readonly MigrationFiles[]): Promise<string[]> {
  const pending = pendingOf(files, await appliedIn(database).catch(failed('Reading quadrille.migrations')));
  pending.forEach(sqlOf);
  return pending.map(labelOf);
}

async function applyPending(
  session: Queryable,
  files: readonly MigrationFiles[],
  settings: Settings,
  lockTimeoutMs: number,
): Promise<string[]> {
  const limit = (lockMs: number): Promise<unknown> =>
    session.query(`select set_config('idle_in_transaction_session_timeout', '1min', true),
      set_config('statement_timeout', '0', true), set_config('lock_timeout', '${lockMs}', true)`);
  // Another instance's turn lasts as long as its migrations do, and waiting for it holds nobody up.
  await limit(0);
  await session.query(LOCK);
  await session.query(CREATE_LEDGER).catch(failed('Creating quadrille.migrations'));
  const pending = pendingOf(files, await appliedIn(session));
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
    await apply().catch(failed(`Migration ${labelOf(migration)}`));
  }
  return pending.map(labelOf);
}

function failed(what: string): (error: unknown) => never {
  return (error) => {
    const isLocked = error instanceof Contention;
    const state = sqlStateOf(error);
    if (error instanceof Unavailable && !isLocked && state !== UNDEFINED_FILE) throw error;
    const remedy = isLocked
      ? '. End the transaction that holds it, which pg_stat_activity shows, and try again.'
      : state === '42501'
        ? '. Grant this role the right, or have an administrator run "quadrille provision".'
        : '';
    const message = `${what} failed, and nothing was changed: ${messageOf(error)}${remedy}`;
    throw new QuadrilleError('MIGRATION_FAILED', message, { cause: error });
  };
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
