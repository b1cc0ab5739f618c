import type { Command } from 'commander';

interface CommandEntry {
  readonly name: string;
  /** Its line in `quadrille --help`. */
  readonly summary: string;
  /** Only the command that runs is loaded. `define` adds its arguments, options and action. */
  load(): Promise<{ define(command: Command): void }>;
}

export const COMMANDS: readonly CommandEntry[] = [
  {
    name: 'generate',
    summary: 'write typed events from the .avsc files',
    load: () => import('./commands/generate.ts'),
  },
  {
    name: 'provision',
    summary: 'create the topics, subjects and tables that participants need',
    load: () => import('./commands/provision.ts'),
  },
  {
    name: 'check',
    summary: 'prove that every saga ends once and is fully undone, before anything runs',
    load: () => import('./commands/check.ts'),
  },
];
