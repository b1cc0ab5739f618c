import { type Command, Option } from 'commander';
import { type Filter, matches, withFilters } from '../dead-letters/filter.ts';
import { readDeadLetters } from '../dead-letters/journal.ts';
import { repair, type RepairOptions, requireChoice } from '../dead-letters/repair.ts';
import { letterJson, printLetters, showLetter } from '../dead-letters/show.ts';
import { asDuration, asList, asText, wholeFrom } from '../terminal/arguments.ts';
import { count, inform, printJson } from '../terminal/output.ts';
import { withSystem } from '../topics/connect.ts';

const EXAMPLES = `
Examples:
  quadrille dead-letters                       the open ones, oldest first
  quadrille dead-letters show 0b1e55c2-…       its cause, stack and payload
  quadrille dead-letters redrive --participant billing --cause timeout --dry-run
  quadrille dead-letters redrive --all --rate 20
  quadrille dead-letters discard 0b1e55c2-…

redrive and discard exit 1 if a request was not confirmed or was refused, if its work failed again,
or if the opposite repair came first. Ctrl-C stops them from sending more.`;

const REPAIRS = [
  ['redrive', 'have their participants try them again, under the same event ids'],
  ['discard', 'have their participants give them up for good'],
] as const;

export function define(command: Command): void {
  command.addHelpText('afterAll', EXAMPLES);

  withFilters(command.command('list', { isDefault: true }).description('list the open dead letters'))
    .option('--limit <count>', 'how many to list', wholeFrom(1), 50)
    .option('--json', 'print JSON')
    .action((options: Filter & { limit: number; json?: boolean }) =>
      withSystem(command, async (system) => {
        const letters = (await readDeadLetters(system)).open.filter((letter) => matches(options, letter));
        const shown = letters.slice(0, options.limit);
        if (options.json) return printJson({ items: shown.map(letterJson), total: letters.length });
        printLetters(shown);
        inform(`Showing ${shown.length} of ${count(letters.length, 'open dead letter')}.`);
      }),
    );

  command
    .command('show')
    .description('show one dead letter in full')
    .argument('<id>', "the dead letter's id", asText)
    .option('--json', 'print JSON')
    .action((id: string, { json }: { json?: boolean }) =>
      withSystem(command, (system) => showLetter(system, id, json)),
    );

  for (const [type, description] of REPAIRS) {
    withFilters(command.command(type).description(description))
      .argument('[ids...]', 'only these dead letters', asList)
      .option('--all', 'every open dead letter')
      .option('--dry-run', 'list what would be sent, and send nothing')
      .option('--rate <count>', 'the most requests a second', wholeFrom(1), 100)
      .addOption(
        new Option('--wait <duration>', 'stop waiting for answers after this long without one')
          .argParser(asDuration)
          .default(10_000, '10s'),
      )
      .option('--json', 'print JSON')
      .action((ids: string[], options: RepairOptions) => {
        requireChoice(type, ids, options);
        return withSystem(command, (system) => repair(system, type, ids, options));
      });
  }
}
