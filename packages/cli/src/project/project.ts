import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { z } from 'zod';
import { readJsonFile } from './json-file.ts';

export const CONFIG_FILE = 'quadrille.config.json';

const text = z.string().trim().min(1);

const config = z.strictObject({
  participants: z.array(text).default([]),
  /** Participants that only `check` reads: other packages' modules, or JSON files for other languages. */
  declarations: z.array(text).default([]),
  /** The script that `dev` runs for a participant, by its name. */
  services: z.record(z.string(), text).default({}),
  schemas: z
    .strictObject({ folder: text, generated: text, bigint: z.union([z.boolean(), z.array(text)]).optional() })
    .optional(),
  kafka: z.strictObject({ brokers: z.array(text).min(1) }).optional(),
  registry: z.strictObject({ url: text }).optional(),
  topicPrefix: text.optional(),
  /** A Postgres URL for each participant, by name. */
  databases: z.record(z.string(), text).default({}),
});

/** The project file, with its paths made absolute. */
export interface Project extends z.infer<typeof config> {
  /** The folder of the project file, or the working folder when there is none. */
  readonly root: string;
}

/** The project that a command runs in. With no project file it is empty, and the environment must do. */
export function projectOf(command: Command): Project {
  return loadProject(command.optsWithGlobals<{ config?: string }>().config ?? findConfig(process.cwd()));
}

export function loadProject(file: string | undefined): Project {
  if (file === undefined) return { ...config.parse({}), root: process.cwd() };
  const { participants, declarations, services, schemas, ...connections } = readJsonFile(
    file,
    config,
    'the project file',
  );
  const root = dirname(resolve(file));
  return {
    ...connections,
    root,
    participants: participants.map((module) => resolve(root, module)),
    declarations: declarations.map((json) => resolve(root, json)),
    services: Object.fromEntries(
      Object.entries(services).map(([name, script]) => [name, resolve(root, script)]),
    ),
    schemas: schemas && {
      ...schemas,
      folder: resolve(root, schemas.folder),
      generated: resolve(root, schemas.generated),
    },
  };
}

function findConfig(folder: string): string | undefined {
  const file = join(folder, CONFIG_FILE);
  if (existsSync(file)) return file;
  return dirname(folder) === folder ? undefined : findConfig(dirname(folder));
}
