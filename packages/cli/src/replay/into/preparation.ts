import { readFileSync } from 'node:fs';
import type { Definition } from '@quadrille/core/internal/flows';
import { databasesOf } from '../../project/connections.ts';
import { loadParticipants, participantsIn } from '../../project/participants.ts';
import { CONFIG_FILE, type Project } from '../../project/project.ts';
import { messageOf, UsageError } from '../../terminal/errors.ts';
import { type Harness, loadHarness } from './harness.ts';
import { withDatabase } from './scratch.ts';

export interface IntoOptions {
  readonly module?: string;
  readonly setup?: string;
  readonly scratch?: string;
  readonly seed?: string;
  readonly copy?: string;
  readonly keep?: boolean;
  readonly ignore?: readonly string[];
  readonly json?: boolean;
}

export interface Preparation {
  readonly definition: Definition;
  readonly harness: Harness;
  /** Where the scratch database is made. */
  readonly server: string;
  readonly seedSql: string | undefined;
}

/** Loads all that the command line names, so that a mistake in it is reported before any work. */
export async function prepare(project: Project, name: string, options: IntoOptions): Promise<Preparation> {
  const known = await (options.module ? participantsIn(options.module) : loadParticipants(project));
  const definition = known.find((each) => each.name === name);
  if (!definition) {
    const names = known.map((each) => each.name).join(', ');
    throw new UsageError(
      `No participant is named "${name}". There are: ${names}. Name another module with --module.`,
    );
  }
  return {
    definition,
    server: options.scratch ?? serverOf(project, name),
    seedSql: options.seed === undefined ? undefined : readSeed(options.seed),
    harness: await loadHarness(options.setup),
  };
}

/** The participant's server, through its maintenance database: the live one is not even connected to. */
function serverOf(project: Project, name: string): string {
  const live = databasesOf(project, [name]).get(name);
  if (live) return withDatabase(live, 'postgres');
  throw new UsageError(
    `Name a Postgres server for the scratch database with --scratch, or give "${name}" a database in ${CONFIG_FILE}.`,
  );
}

function readSeed(file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (cause) {
    throw new UsageError(`Cannot read the seed ${file} as SQL in UTF-8: ${messageOf(cause)}`, { cause });
  }
}
