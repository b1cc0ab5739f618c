import type { StackOptions } from '@quadrille/testing';
import { type Command, Option } from 'commander';

export interface StackFlags {
  readonly local?: boolean;
  readonly containers?: boolean;
}

/** Adds the flags of every command that runs on the stack. */
export function withStackFlags(command: Command): Command {
  return command
    .addOption(new Option('--local', 'run the servers as local processes').conflicts('containers'))
    .option('--containers', 'run the servers in containers');
}

export function stackOptions({ local, containers }: StackFlags): StackOptions {
  if (local) return { use: 'local' };
  return containers ? { use: 'containers' } : {};
}
