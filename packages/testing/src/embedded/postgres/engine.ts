import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type Extension, PGlite, type PGliteOptions } from '@electric-sql/pglite';
import { btree_gist } from '@electric-sql/pglite/contrib/btree_gist';
import { citext } from '@electric-sql/pglite/contrib/citext';
import { hstore } from '@electric-sql/pglite/contrib/hstore';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';
import { pgcrypto } from '@electric-sql/pglite/contrib/pgcrypto';
import { uuid_ossp } from '@electric-sql/pglite/contrib/uuid_ossp';
import { messageOf } from '@quadrille/core/internal/text';
import { StackError } from '../../stack/backend.ts';

/** Its name has the version of PGlite, whose files no other version is sure to read. */
export const TEMPLATE_FILE = 'pglite-0.6.4.tar';
const SMALL = ['shared_buffers=8MB', 'max_wal_size=16MB', 'min_wal_size=2MB'];

/** PGlite does not survive its own `idle_in_transaction_session_timeout`, so its alarm clock is taken out. */
const withoutAlarms: Extension = {
  name: 'without-alarms',
  setup: async (_, options) => ({
    emscriptenOpts: {
      ...options,
      instantiateWasm: (imports: { env: object }, done: unknown): unknown => {
        Object.assign(imports.env, { _setitimer_js: () => 0 });
        return options.instantiateWasm(imports, done);
      },
    },
  }),
};

const EXTENSIONS = { withoutAlarms, btree_gist, citext, hstore, pg_trgm, pgcrypto, uuid_ossp };

let template: Promise<Blob> | undefined;

/**
 * One empty database, in memory. Compiling Postgres and running `initdb` take seconds and hundreds
 * of megabytes, so all databases share the compiled code, and are copies of one that is kept in `home`.
 */
export async function openEngine(home: string, settings: readonly string[]): Promise<PGlite> {
  const file = join(home, 'embedded', TEMPLATE_FILE);
  const loadDataDir = await (template ??= readTemplate(file));
  try {
    return await PGlite.create({ ...startingWith(settings), loadDataDir, extensions: EXTENSIONS });
  } catch (cause) {
    const remedy = `If ${file} is damaged, delete it, and it will be made again.`;
    throw new StackError(`PGlite did not start: ${messageOf(cause)}. ${remedy}`, { cause });
  }
}

function startingWith(settings: readonly string[]): PGliteOptions {
  const flags = [...SMALL, ...settings].flatMap((setting) => ['-c', setting]);
  return { startParams: [...PGlite.defaultStartParams, ...flags] };
}

async function readTemplate(file: string): Promise<Blob> {
  const kept = await readFile(file).catch(() => undefined);
  if (kept) return new Blob([kept]);
  const first = await PGlite.create({ ...startingWith([]), initDbStartParams: ['--wal-segsize=1'] });
  try {
    // Nothing connects to these, and they are two thirds of the files.
    await first.exec(`update pg_database set datistemplate = false`);
    for (const name of ['template0', 'template1']) await first.exec(`drop database ${name}`);
    await first.exec('checkpoint');
    const made = await first.dumpDataDir('none');
    await keep(file, made);
    return made;
  } finally {
    await first.close();
  }
}

/** Whole or not at all. Where nothing can be written, the next start is only slower. */
async function keep(file: string, contents: Blob): Promise<void> {
  const draft = `${file}.${randomUUID()}`;
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(draft, Buffer.from(await contents.arrayBuffer()), { flush: true });
    await rename(draft, file);
  } catch {
    await rm(draft, { force: true }).catch(() => {});
  }
}
