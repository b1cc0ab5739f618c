import { relative, resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { scaffold } from '../new/scaffold.ts';
import { defaultParent, type Surroundings, surroundingsOf } from '../new/surroundings.ts';
import { projectOf } from '../project/project.ts';
import { print } from '../terminal/output.ts';

export function define(command: Command): void {
  command
    .argument('<name>', 'of the participant, its folder and its package', participantName)
    .option('--in <folder>', "where to put it (default: beside the project's other services, or else here)")
    .action((name: string, flags: { in?: string }) => {
      const folder = resolve(flags.in ?? defaultParent(projectOf(command)), name);
      const surroundings = surroundingsOf(folder);
      scaffold(name, folder, surroundings);

      const path = relative(process.cwd(), folder);
      print(`Wrote the participant "${name}" to ${path}. Next:\n`);
      for (const line of nextCommands(path, surroundings)) print(`  ${line}`);
      print('\nIts README says how to begin a saga, and how to join a flow that exists.');
    });
}

/** The strictest of the rules that it must meet: a package's, a topic's, an Avro namespace's and a database's. */
function participantName(typed: string): string {
  const name = typed.trim();
  if (/^[a-z][a-z0-9-]{0,39}$/.test(name)) return name;
  throw new InvalidArgumentError(
    'Use up to 40 lower-case letters, digits and "-", starting with a letter. To choose its place, use --in.',
  );
}

function nextCommands(path: string, { packageManager, inWorkspace }: Surroundings): string[] {
  const install = {
    npm: ['npm install'],
    // A workspace's packages are used as they are built. Outside one, pnpm must not take a folder above for the project.
    pnpm: inWorkspace
      ? ['pnpm install', 'pnpm --filter "{.}..." build']
      : ['pnpm install --ignore-workspace'],
  }[packageManager];
  return [`cd ${forShell(path)}`, ...install, `${packageManager} test`, `${packageManager} run dev`];
}

function forShell(path: string): string {
  const safeStart = path.startsWith('-') ? `./${path}` : path;
  return /^[\w./-]+$/.test(safeStart) ? safeStart : `'${safeStart.replaceAll("'", `'\\''`)}'`;
}
