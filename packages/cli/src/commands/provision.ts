import type { Duration } from '@quadrille/core';
import { Provisioning } from '@quadrille/core/internal/provision';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { clusterOf, databasesOf, topicPrefixOf } from '../project/connections.ts';
import { loadParticipants } from '../project/participants.ts';
import { projectOf } from '../project/project.ts';
import { printMissing, printPlan, printProvisioned } from '../provision/report.ts';
import { EXIT } from '../terminal/errors.ts';
import { inform, printJson } from '../terminal/output.ts';

interface Flags {
  readonly print?: boolean;
  readonly verify?: boolean;
  readonly partitions?: number;
  readonly replication?: number;
  readonly retention?: Duration | 'unlimited';
  readonly json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[modules...]', "modules that export participants (default: the project file's)")
    .addOption(
      new Option('--print', 'show the topics, ACLs, subjects and SQL; asks no server').conflicts('verify'),
    )
    .option('--verify', 'change nothing, and exit 1 if anything is missing')
    .option('--partitions <count>', 'of each new topic (default: 6)', wholeNumber)
    .option(
      '--replication <count>',
      'of each new topic (default: 3, if there are that many brokers)',
      wholeNumber,
    )
    .option('--retention <time>', 'of each new topic, such as 30d (default: unlimited)', (text) =>
      text.trim(),
    )
    .option('--json', 'print the result as JSON')
    .action((modules: string[], flags: Flags) => run(command, modules, flags));
}

async function run(command: Command, modules: readonly string[], flags: Flags): Promise<void> {
  const project = projectOf(command);
  const definitions = await loadParticipants(project, modules);
  const provisioning = new Provisioning(definitions);
  const settings = {
    partitions: flags.partitions,
    replicationFactor: flags.replication,
    retention: flags.retention,
  };

  if (flags.print) {
    const prefix = topicPrefixOf(project);
    const plan = await provisioning.plan({
      ...settings,
      topicFor: (name) => prefix + name,
      groupPrefix: prefix,
    });
    return (flags.json ? printJson : printPlan)(plan);
  }

  const databases = databasesOf(
    project,
    definitions.map(({ name }) => name),
  );
  const servers = { ...clusterOf(project), ...settings, databaseFor: (name: string) => databases.get(name) };
  for (const [name, url] of databases) {
    if (!url) inform(`warning: no database is set for "${name}", so its tables are left out.`);
  }
  if (!flags.verify) return (flags.json ? printJson : printProvisioned)(await provisioning.apply(servers));

  const missing = await provisioning.verify(servers, (warning) => inform(`warning: ${warning}`));
  if (flags.json) printJson({ missing });
  else printMissing(missing);
  if (missing.length > 0) process.exitCode = EXIT.problems;
}

function wholeNumber(text: string): number {
  if (/^\d+$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('Use a whole number from 1.');
}
