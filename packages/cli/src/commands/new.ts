import { relative, resolve } from 'node:path';
import { topologyOf } from '@quadrille/core/internal/flows';
import { type Command, InvalidArgumentError } from 'commander';
import { declarationsIn } from '../check/sources.ts';
import { joining } from '../new/joining.ts';
import { roleIn } from '../new/role.ts';
import { type Blueprint, OWN_FLOW, scaffold } from '../new/scaffold.ts';
import { defaultParent, type Surroundings, surroundingsOf } from '../new/surroundings.ts';
import { type Project, projectOf } from '../project/project.ts';
import { UsageError } from '../terminal/errors.ts';
import { print } from '../terminal/output.ts';

interface Flags {
  readonly in?: string;
  readonly join?: string;
  readonly on?: string;
}

export function define(command: Command): void {
  command
    .argument('<name>', 'of the participant, its folder and its package', participantName)
    .option('--in <folder>', "where to put it (default: beside the project's other services, or else here)")
    .option('--join <flow>', "take part in one of the project's flows (default: begin a flow of its own)")
    .option(
      '--on <event>',
      "with --join, what triggers its step (default: the flow's start, or a plan's command that nobody serves)",
    )
    .action(async (name: string, flags: Flags) => {
      if (flags.on !== undefined && flags.join === undefined)
        throw new UsageError('--on names an event of a flow that exists. Name that flow with --join.');
      const folder = resolve(flags.in ?? defaultParent(projectOf(command)), name);
      const surroundings = surroundingsOf(folder);
      const blueprint =
        flags.join === undefined ? OWN_FLOW : await toJoin(name, projectOf(command), flags.join, flags.on);
      scaffold(name, folder, surroundings, blueprint);

      const path = relative(process.cwd(), folder);
      print(`Wrote the participant "${name}" to ${path}. Next:\n`);
      for (const line of nextCommands(path, surroundings)) print(`  ${line}`);
      print(`\n${blueprint.advice}`);
    });
}

async function toJoin(name: string, project: Project, flow: string, on?: string): Promise<Blueprint> {
  const others = [...project.participants, ...project.declarations];
  const system = topologyOf(await declarationsIn(others));
  return joining(name, system, roleIn(system, flow.trim(), on?.trim()), others);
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
