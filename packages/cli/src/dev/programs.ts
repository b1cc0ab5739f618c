import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Definition } from '@quadrille/core/internal/flows';
import { participantsIn } from '../project/participants.ts';
import { CONFIG_FILE, type Project } from '../project/project.ts';
import { UsageError } from '../terminal/errors.ts';

const BARE = fileURLToPath(new URL('../../dist/dev/bare.js', import.meta.url));

/** How one participant is run. */
export interface Service {
  readonly definition: Definition;
  /** A script and its arguments. */
  readonly command: readonly string[];
  readonly isBare: boolean;
  readonly database: string;
}

/** The project's participants: those named, or all. */
export async function servicesOf(project: Project, named: readonly string[]): Promise<Service[]> {
  const scripts = new Map(Object.entries(project.services));
  const services = new Map<string, Service>();
  for (const module of project.participants) {
    for (const definition of await participantsIn(module)) {
      const { name } = definition;
      const script = scripts.get(name);
      const command = script ? [script] : [BARE, module, name];
      services.set(name, { definition, command, isBare: !script, database: databaseOf(project, name) });
    }
  }
  if (services.size === 0)
    throw new UsageError(`List the modules that export participants under "participants" in ${CONFIG_FILE}.`);
  for (const name of [...named, ...scripts.keys()]) {
    if (services.has(name)) continue;
    const where = scripts.has(name) ? `, which "services" in ${CONFIG_FILE} names` : '';
    throw new UsageError(
      `There is no participant "${name}"${where}. Choose from: ${[...services.keys()].join(', ')}.`,
    );
  }
  for (const [name, script] of scripts) {
    if (!existsSync(script))
      throw new UsageError(`There is no script ${script}. Correct "services.${name}" in ${CONFIG_FILE}.`);
  }
  return [...services].flatMap(([name, service]) =>
    named.length === 0 || named.includes(name) ? service : [],
  );
}

/** Only the name is taken from the project file, whose URL may be of a server that is no place to develop on. */
function databaseOf({ databases }: Project, participant: string): string {
  const urls = new Map(
    Object.entries(databases).flatMap(([name, url]) => (URL.canParse(url) ? [[name, new URL(url)]] : [])),
  );
  const own = urls.get(participant);
  if (!own) return participant;
  // Databases on two servers must not become one on this one.
  const hasNamesake = [...urls.values()].some(
    (url) => url.pathname === own.pathname && url.host !== own.host,
  );
  const name = decodeURIComponent(own.pathname.slice(1));
  return (!hasNamesake && name) || participant;
}

/** Undefined if the project has not installed the console. */
export function consoleScript({ root }: Project): string | undefined {
  const folders = createRequire(join(root, CONFIG_FILE)).resolve.paths('@quadrille/console') ?? [];
  return folders
    .map((folder) => join(folder, '@quadrille/console/bin/quadrille-console.js'))
    .find(existsSync);
}
