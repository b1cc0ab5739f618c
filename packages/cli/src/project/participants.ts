import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Definition, definitionOf, isParticipant } from '@quadrille/core/internal/flows';
import { messageOf, UsageError } from '../terminal/errors.ts';
import { CONFIG_FILE, type Project } from './project.ts';

const TYPESCRIPT = /\.[cm]?tsx?$/;

// When the command itself runs from source, a loader is already in place.
let readsTypeScript = TYPESCRIPT.test(import.meta.url);

/** The participants that these modules export; with none named, those of the project file. */
export async function loadParticipants(
  project: Project,
  named: readonly string[] = [],
): Promise<Definition[]> {
  const modules = named.length > 0 ? named : project.participants;
  if (modules.length === 0) {
    throw new UsageError(`Name the modules that export participants, or list them in ${CONFIG_FILE}.`);
  }
  const definitions = new Set<Definition>();
  for (const module of modules) {
    for (const definition of await participantsIn(module)) definitions.add(definition);
  }
  return [...definitions];
}

export async function participantsIn(module: string): Promise<Definition[]> {
  return (await exportedParticipants(module)).map(definitionOf);
}

export async function exportedParticipants(module: string): Promise<{ readonly name: string }[]> {
  const exported = await importModule(module);
  // A CommonJS module's exports arrive as its default.
  const values = [...Object.values(exported), ...Object.values(exported.default ?? {})];
  const found = [...new Set(values.flat().filter(isParticipant))];
  if (found.length > 0) return found;
  throw new UsageError(`${module} exports no participant. Export what participant() returns.`);
}

/** Imports a TypeScript or JavaScript file of the user's. */
export async function importModule(module: string): Promise<Record<string, unknown>> {
  if (!existsSync(module)) throw new UsageError(`There is no module ${module}. Check the path.`);
  if (TYPESCRIPT.test(module) && !readsTypeScript) {
    readsTypeScript = true;
    // The user's module will import it, and its files load faster before the loader is in their way.
    await import('@quadrille/core');
    (await import('tsx/esm/api')).register();
    (await import('tsx/cjs/api')).register();
  }
  try {
    return (await import(pathToFileURL(resolve(module)).href)) as Record<string, unknown>;
  } catch (error) {
    throw new Error(`Cannot load ${module}: ${messageOf(error)}`, { cause: error });
  }
}
