import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '../..');

const foldersIn = (parent: string) => readdirSync(join(ROOT, parent)).map((name) => join(parent, name));

/** Every TypeScript file in a `src` folder of the repository, sorted by its path from the root. */
export function sourceFiles() {
  return [
    'infra',
    'schemas',
    'packages/console/web',
    ...['packages', 'services', 'examples'].flatMap(foldersIn),
  ]
    .map((project) => join(project, 'src'))
    .filter((folder) => existsSync(join(ROOT, folder)))
    .flatMap((folder) =>
      readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((name) =>
        join(folder, name),
      ),
    )
    .filter((path) => /\.tsx?$/.test(path))
    .toSorted()
    .map((path) => ({ path, code: readFileSync(join(ROOT, path), 'utf8') }));
}
