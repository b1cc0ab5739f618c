import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { generate } from '../generate/generate.ts';
import { CONFIG_FILE } from '../project/project.ts';
import { UsageError } from '../terminal/errors.ts';
import type { Surroundings } from './surroundings.ts';

const TEMPLATES = fileURLToPath(new URL('../../templates', import.meta.url));
/** It hides the files from test runners and compilers, and keeps `.gitignore` in a tarball. */
const SUFFIX = '.tmpl';
const SCHEMAS = { folder: 'schemas', generated: 'src/events.generated.ts' };

/** What a new package has besides the files that all have. */
export interface Blueprint {
  /** Folders of templates. */
  readonly templates: readonly string[];
  /** What takes the place of each `__key__` in them. */
  readonly values?: Readonly<Record<string, string>>;
  /** By file name. */
  readonly schemas?: ReadonlyMap<string, unknown>;
  /** The modules and declarations files of the flow's other participants. */
  readonly others?: readonly string[];
  /** What to tell the user once it is written. */
  readonly advice: string;
}

export const OWN_FLOW: Blueprint = {
  templates: ['own-flow'],
  advice: 'Its README says how to begin a saga. To join a flow that exists instead, pass --join.',
};

/** Writes a participant's package into a folder that does not exist. If it fails, it leaves no such folder. */
export function scaffold(
  name: string,
  folder: string,
  surroundings: Surroundings,
  blueprint: Blueprint,
): void {
  const write = (path: string, text: string): void => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };

  claim(folder);
  try {
    for (const [path, text] of filled(name, blueprint)) write(path, text);
    for (const [file, schema] of blueprint.schemas ?? []) write(join(SCHEMAS.folder, file), jsonText(schema));
    const hasSchemas = existsSync(join(folder, SCHEMAS.folder));
    if (hasSchemas) write(SCHEMAS.generated, generate(join(folder, SCHEMAS.folder)).source);
    write('package.json', manifestOf(folder, surroundings, checkScript(blueprint, hasSchemas)));
    const declarations = blueprint.others?.map((path) => relative(folder, path).replaceAll(sep, '/'));
    const schemas = hasSchemas ? SCHEMAS : undefined;
    const services = { [name]: 'src/main.ts' };
    write(CONFIG_FILE, jsonText({ participants: ['src/participant.ts'], services, declarations, schemas }));
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}

function filled(name: string, blueprint: Blueprint): [path: string, text: string][] {
  const values: Record<string, string> = { ...blueprint.values, name, namespace: name.replaceAll('-', '_') };
  const fill = (text: string): string =>
    text.replaceAll(/__([a-z]+)__/gi, (whole, key: string) => values[key] ?? whole);
  return ['package', ...blueprint.templates].flatMap((set) =>
    readdirSync(join(TEMPLATES, set), { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith(SUFFIX))
      .map((file): [string, string] => [
        fill(file.slice(0, -SUFFIX.length)),
        fill(readFileSync(join(TEMPLATES, set, file), 'utf8')),
      ]),
  );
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

function checkScript({ others }: Blueprint, hasSchemas: boolean): string {
  // Warnings about other teams' participants must not fail this one's build.
  const check = others ? 'quadrille check' : 'quadrille check --strict';
  return ['tsc', ...(hasSchemas ? ['quadrille generate --check'] : []), check].join(' && ');
}

/** The template's manifest, with its empty values filled in. */
function manifestOf(folder: string, { sources }: Surroundings, check: string): string {
  const blanks: Record<string, string> = { ...sources, check };
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'), (key, value: unknown) =>
    value === '' ? blanks[key] : value,
  ) as object;
  // A package from git is built as it is installed, which pnpm does only for those that are listed.
  const fromGit = Object.entries(sources).filter(([, source]) => /^git(hub|lab)?[+:]/.test(source));
  const onlyBuiltDependencies = fromGit.map(([name, source]) => `${name}@${source}`);
  const settings = fromGit.length > 0 && { pnpm: { onlyBuiltDependencies } };
  return jsonText({ ...manifest, ...settings });
}

function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
