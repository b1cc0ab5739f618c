import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';

export interface Found {
  /** Paths inside the folder, with "/": the folder's own first, and in one order on every machine. */
  readonly files: readonly string[];
  readonly warnings: readonly string[];
}

export function findSchemaFiles(root: string): Found {
  const files: string[] = [];
  const warnings: string[] = [];
  // By real path, so that a link to a folder above ends the search. A map also visits what is added to it.
  const folders = new Map([[realpathSync(root), '']]);
  for (const folder of folders.values()) {
    for (const name of readdirSync(join(root, folder)).sort()) {
      // Editors and archivers leave hidden files with the same ending.
      if (name.startsWith('.') || name === 'node_modules') continue;
      const file = posix.join(folder, name);
      const path = join(root, file);
      if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
        if (!folders.has(realpathSync(path))) folders.set(realpathSync(path), file);
      } else if (/\.avsc$/i.test(name)) {
        files.push(file);
      } else if (looksLikeSchema(path, name)) {
        warnings.push(`${file} is left out, since only .avsc files are read. Convert or rename it.`);
      }
    }
  }
  return { files, warnings };
}

function looksLikeSchema(path: string, name: string): boolean {
  if (/\.(avsc\.\w+|avdl|avpr|avro|proto)$/i.test(name)) return true;
  return (
    /\.json$/i.test(name) && /^[\s[]*\{[^{]*"type"\s*:\s*"(record|enum)"/.test(readFileSync(path, 'utf8'))
  );
}
