import { type Command, Option } from 'commander';
import { projectOf } from '../project/project.ts';
import { exportTo } from '../replay/export.ts';
import { fileSource } from '../replay/file-source.ts';
import { replayInto } from '../replay/into/into.ts';
import { type IntoOptions, prepare } from '../replay/into/preparation.ts';
import { kafkaSource } from '../replay/kafka-source.ts';
import { printEvents } from '../replay/print.ts';
import { redeliver, type RedeliverOptions } from '../replay/redeliver.ts';
import { isEverything, type Selection, selectionOf, type Source } from '../replay/selection.ts';
import { asList, asText, asTime, wholeFrom } from '../terminal/arguments.ts';
import { EXIT, UsageError } from '../terminal/errors.ts';
import { count, inform } from '../terminal/output.ts';
import { withSystem } from '../topics/connect.ts';

const EXAMPLES = `
Examples:
  quadrille replay --saga 7f3c9a               its events, decoded, in causal order
  quadrille replay --topic booking.requested --partition 2 --from-offset 1040 --to-offset 1060
  quadrille replay --since 2h --export incident.jsonl
  quadrille replay --file incident.jsonl --into billing --seed accounts.sql
  quadrille replay --since 15m --redeliver billing --dry-run

Only --redeliver publishes, and nothing moves a consumer group's offsets.
Exits 1 if nothing is selected, or if --into finds a difference.`;

const BELONGING = {
  into: ['module', 'setup', 'scratch', 'seed', 'copy', 'keep', 'ignore'],
  redeliver: ['all', 'dryRun', 'rate'],
} as const;

interface Options extends Selection, IntoOptions, RedeliverOptions {
  readonly file?: string;
  readonly export?: string;
  readonly into?: string;
  readonly redeliver?: string;
  readonly all?: boolean;
}

export function define(command: Command): void {
  command
    .optionsGroup('Select (default: everything):')
    .option('--saga <id>', 'this saga (repeatable)', asList)
    .option('--topic <name>', 'this event or topic (repeatable)', asList)
    .option('--since <time>', 'from this time, such as 2h or 2026-03-01T09:30:00Z', asTime)
    .option('--until <time>', 'before this time', asTime)
    .option('--partition <number>', 'this partition', wholeFrom(0))
    .option('--from-offset <offset>', 'from this offset, in one --topic and --partition', wholeFrom(0))
    .option('--to-offset <offset>', 'up to and including this offset', wholeFrom(0))
    .option('--file <file>', 'read an export, with no Kafka and no registry', asText)
    .optionsGroup('Do (default: print):')
    .addOption(
      new Option('--export <file>', 'write JSON Lines, schemas included').conflicts(['into', 'json']),
    )
    .option('--into <participant>', 'run its handlers on a scratch database, and show what differs', asText)
    .addOption(
      new Option('--redeliver <participant>', 'publish the events that it reads again')
        .argParser(asText)
        .conflicts(['into', 'export', 'file']),
    )
    .option('--json', 'print JSON Lines')
    .optionsGroup('With --into:')
    .option('--module <file>', "the module that exports it (default: the project file's)", asText)
    .option('--setup <file>', 'a module that exports its deps, or begin, database or close', asText)
    .option(
      '--scratch <url>',
      "the Postgres server to make the database on (default: the participant's)",
      asText,
    )
    .option('--seed <file>', 'SQL to run after the migrations', asText)
    .option('--copy <url>', 'start from a copy of this database', asText)
    .option('--keep', 'keep the scratch database')
    .option('--ignore <field>', 'do not compare this field, such as lines.at (repeatable)', asList)
    .optionsGroup('With --redeliver:')
    .option('--all', 'allow it with no selection')
    .option('--dry-run', 'check and count, and send nothing')
    .option('--rate <count>', 'the most events a second', wholeFrom(1), 1000)
    .optionsGroup('Options:')
    .addHelpText('after', EXAMPLES)
    .action(async (options: Options) => {
      requireBelonging(command, options);
      if ((await replay(command, options, selectionOf(options))) > 0) return;
      inform('Nothing to replay in this selection.');
      process.exitCode = EXIT.problems;
    });
}

/** Returns how much there was to replay. */
async function replay(command: Command, options: Options, selection: Selection): Promise<number> {
  const { file, into, export: target, redeliver: receiver } = options;
  if (receiver && isEverything(selection) && !options.all && !options.dryRun) {
    throw new UsageError('Select what to redeliver, or say --all.');
  }
  const preparation = into && (await prepare(projectOf(command), into, options));
  const use = async (source: Source): Promise<number> => {
    if (preparation) return replayInto(preparation, source, selection, options);
    if (target === undefined) return printEvents(source, selection, options.json);
    const events = await exportTo(target, source, selection);
    if (events > 0) inform(`Wrote ${count(events, 'event')} to ${target}.`);
    return events;
  };
  if (file) return use(fileSource(file));
  return withSystem(command, async (system) => {
    const source = await kafkaSource(system);
    return receiver ? redeliver(system, source, selection, receiver, options) : use(source);
  });
}

function requireBelonging(command: Command, options: Options): void {
  for (const mode of ['into', 'redeliver'] as const) {
    const given = BELONGING[mode].find((name) => command.getOptionValueSource(name) === 'cli');
    const stray = command.options.find((option) => option.attributeName() === given);
    if (stray && !options[mode]) throw new UsageError(`${stray.long} goes with --${mode}.`);
  }
}
