import type * as Testing from '@quadrille/testing';
import { type Command, Option } from 'commander';
import { UsageError } from '../terminal/errors.ts';

const WAYS = {
  local: 'run the servers as local processes',
  containers: 'run the servers in containers',
  embedded: 'use no servers, even if there are some',
} as const;

type Way = keyof typeof WAYS;
export type ServerFlags = { readonly [Flag in Way]?: boolean };

export function addServerFlags(command: Command, ways: readonly Way[]): Command {
  for (const way of ways)
    command.addOption(new Option(`--${way}`, WAYS[way]).conflicts(ways.filter((other) => other !== way)));
  return command;
}

export function chosenIn(flags: ServerFlags): Way | undefined {
  return (Object.keys(WAYS) as Way[]).find((way) => flags[way]);
}

/** The package is optional, so that the command is light where it only provisions and operates. */
export async function loadTesting(): Promise<typeof Testing> {
  try {
    return await import('@quadrille/testing');
  } catch (cause) {
    if (!String(cause).includes("Cannot find package '@quadrille/testing'")) throw cause;
    throw new UsageError(
      'Local servers and the embedded mode come with @quadrille/testing. Install it as a dev dependency, from where you got this command.',
      { cause },
    );
  }
}

/** Lets this process read a log that `quadrille dev` keeps in memory. */
export async function reachEmbeddedLog(): Promise<void> {
  await loadTesting();
  (await import('@quadrille/testing/internal')).allowEmbeddedLog();
}
