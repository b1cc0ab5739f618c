import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf, QuadrilleError } from '../errors.ts';
import { compareNames, isUndo } from './migration-names.ts';

export interface MigrationFolder {
  /** Whose tables these are. Several owners can share a database. */
  readonly owner: string;
  readonly folder: string | URL;
}

export interface Migration {
  readonly owner: string;
  readonly name: string;
  /** Decoded only if it is pending, since a file that has been applied may be in any encoding. */
  readonly bytes: Buffer;
  readonly checksum: string;
}

export interface MigrationFiles {
  readonly owner: string;
  /** In the order of their numbers. */
  readonly migrations: readonly Migration[];
  /** Those that hold SQL, which is never run. */
  readonly subfolders: readonly string[];
}

const SQL_FILE = /^[^.].*\.sql$/i;

export function readMigrations(folders: readonly MigrationFolder[]): Promise<MigrationFiles[]> {
  return Promise.all(
    folders.map(({ owner, folder }) =>
      readFolder(owner, folder instanceof URL ? fileURLToPath(folder) : folder).catch((error: unknown) => {
        const message = `Cannot read the migrations of "${owner}": ${messageOf(error)}. Ship that folder with the code.`;
        throw new QuadrilleError('MIGRATION_FAILED', message, { cause: error });
      }),
    ),
  );
}

export function labelOf({ owner, name }: Pick<Migration, 'owner' | 'name'>): string {
  return `${owner}/${name}`;
}

async function readFolder(owner: string, path: string): Promise<MigrationFiles> {
  const entries = (await readdir(path, { withFileTypes: true })).sort((a, b) => compareNames(a.name, b.name));
  const names = entries.map(({ name }) => name);
  const migrations: Migration[] = [];
  const subfolders: string[] = [];
  for (const entry of entries.filter(({ name }) => !name.startsWith('.'))) {
    const { name } = entry;
    if (entry.isDirectory()) {
      const inside = await readdir(join(path, name), { recursive: true });
      if (inside.some((file) => SQL_FILE.test(file))) subfolders.push(name);
    } else if (SQL_FILE.test(name) && !isUndo(name, names)) {
      const bytes = await readFile(join(path, name));
      migrations.push({ owner, name, bytes, checksum: checksumOf(bytes) });
    }
  }
  return { owner, migrations, subfolders };
}

/** Databases hold these, so the recipe never changes. White space that an editor changed is not an edit. */
function checksumOf(bytes: Buffer): string {
  return createHash('sha256').update(new TextDecoder().decode(bytes).replaceAll(/\s+/g, '')).digest('hex');
}
