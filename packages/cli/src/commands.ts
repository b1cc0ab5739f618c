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
    name: 'new',
    summary: 'write a new participant that runs, with a test',
    load: () => import('./commands/new.ts'),
  },
  {
    name: 'dev',
    summary: "run the project's participants and the console, with or without servers",
    load: () => import('./commands/dev.ts'),
  },
  {
    name: 'stack',
    summary: 'start, stop or show a local Kafka, schema registry and Postgres',
    load: () => import('./commands/stack.ts'),
  },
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
  {
    name: 'sagas',
    summary: "list sagas, group the stuck ones, or show one's timeline",
    load: () => import('./commands/sagas.ts'),
  },
  {
    name: 'dead-letters',
    summary: 'list, show, redrive or discard dead letters',
    load: () => import('./commands/dead-letters.ts'),
  },
  {
    name: 'tail',
    summary: 'follow events, retries and dead letters as they happen',
    load: () => import('./commands/tail.ts'),
  },
  {
    name: 'replay',
    summary: 'print, export, re-run or redeliver recorded events',
    load: () => import('./commands/replay.ts'),
  },
  {
    name: 'rewind',
    summary: 'have a participant read its topics again, after its database was restored',
    load: () => import('./commands/rewind.ts'),
  },
];
