import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { generate } from '../generate/generate.ts';
import { UsageError } from '../terminal/errors.ts';
import type { Surroundings } from './surroundings.ts';

const TEMPLATE = fileURLToPath(new URL('../../templates/participant', import.meta.url));
/** It hides the files from test runners and compilers, and keeps `.gitignore` in a tarball. */
const SUFFIX = '.tmpl';

/** Writes a participant's package into a folder that does not exist. If it fails, it leaves no such folder. */
export function scaffold(name: string, folder: string, surroundings: Surroundings): void {
  const fill = (text: string): string =>
    text.replaceAll('__name__', name).replaceAll('__namespace__', name.replaceAll('-', '_'));

  claim(folder);
  try {
    for (const template of readdirSync(TEMPLATE, { recursive: true, encoding: 'utf8' })) {
      if (!template.endsWith(SUFFIX)) continue;
      const path = fill(template.slice(0, -SUFFIX.length));
      const text = fill(readFileSync(join(TEMPLATE, template), 'utf8'));
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), path === 'package.json' ? withSources(text, surroundings) : text);
    }
    writeFileSync(join(folder, 'src/events.generated.ts'), generate(join(folder, 'schemas')).source);
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}

function claim(folder: string): void {
  mkdirSync(dirname(folder), { recursive: true });
  try {
    mkdirSync(folder);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    throw new UsageError(`${folder} exists, and is left as it is. Choose another name, or another --in.`);
  }
}

function withSources(template: string, { sources }: Surroundings): string {
  const manifest = JSON.parse(template, (key, value: unknown) =>
    value === '' ? sources[key] : value,
  ) as object;
  // A package from git is built as it is installed, which pnpm does only for those that are listed.
  const fromGit = Object.entries(sources).filter(([, source]) => /^git(hub|lab)?[+:]/.test(source));
  const onlyBuiltDependencies = fromGit.map(([name, source]) => `${name}@${source}`);
  const settings = fromGit.length > 0 && { pnpm: { onlyBuiltDependencies } };
  return `${JSON.stringify({ ...manifest, ...settings }, null, 2)}\n`;
}
