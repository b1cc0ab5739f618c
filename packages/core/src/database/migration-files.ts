import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf, QuadrilleError } from '../errors.ts';

export interface MigrationFolder {
  /** Whose tables these are. Several owners can share a database. */
  readonly owner: string;
  readonly folder: string | URL;
}

export interface Migration {
  readonly owner: string;
  readonly name: string;
  readonly sql: string;
  readonly checksum: string;
}

const byNumber = new Intl.Collator('en', { numeric: true });

/** Each folder's `.sql` files, in the order of their numbers. */
export async function readMigrations(folders: readonly MigrationFolder[]): Promise<Migration[]> {
  return (await Promise.all(folders.map(readFolder))).flat();
}

async function readFolder({ owner, folder }: MigrationFolder): Promise<Migration[]> {
  const path = folder instanceof URL ? fileURLToPath(folder) : folder;
  const names = await readdir(path).catch((error: unknown) => {
    const message = `Cannot read the migrations of "${owner}": ${messageOf(error)}. Ship that folder with the code.`;
    throw new QuadrilleError('MIGRATION_FAILED', message, { cause: error });
  });
  const files = names.filter((name) => /^[^.].*\.sql$/i.test(name)).toSorted(byNumber.compare);
  return Promise.all(
    files.map(async (name) => {
      const sql = new TextDecoder().decode(await readFile(join(path, name)));
      // An editor or a checkout may change white space. That is not an edit.
      const checksum = createHash('sha256').update(sql.replaceAll(/\s+/g, '')).digest('hex');
      return { owner, name, sql, checksum };
    }),
  );
}
