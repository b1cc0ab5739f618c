import { DEFAULT_PATIENCE_MS, SAGA_STATUSES } from '@quadrille/core/internal/observe';
import { type Command, Option } from 'commander';
import { type ListOptions, listSagas } from '../sagas/list.ts';
import { scanSagas, type Scope } from '../sagas/scan.ts';
import { reportStuck } from '../sagas/stuck.ts';
import { showSaga } from '../sagas/timeline.ts';
import { asDuration, asText, asTime, wholeFrom } from '../terminal/arguments.ts';
import { UsageError } from '../terminal/errors.ts';
import { span } from '../terminal/times.ts';
import { withSystem } from '../topics/connect.ts';

const EXAMPLES = `
Examples:
  quadrille sagas                              the newest sagas
  quadrille sagas --status cancelled --since 2h
  quadrille sagas --stuck                      who owes which event, and why
  quadrille sagas 7f3c9a                       one saga's timeline

Exits 1 if --stuck finds any or cannot tell, or if no saga has the id.`;

interface Options extends Scope, ListOptions {
  readonly stuck?: boolean;
  readonly patience: number;
}

export function define(command: Command): void {
  command
    .argument('[id]', "show this saga's timeline", asText)
    .addOption(new Option('--status <status>', 'only sagas with this status').choices(SAGA_STATUSES))
    .option('--flow <name>', 'only sagas of this flow', asText)
    .option('--since <time>', 'only sagas begun since, such as 2h or 2026-03-01T09:30:00Z', asTime)
    .option('--limit <count>', 'how many to list', wholeFrom(1), 50)
    .addOption(
      new Option('--stuck', 'group stuck sagas by who owes what, and why').conflicts(['status', 'limit']),
    )
    .addOption(
      new Option('--patience <duration>', 'how late work may be before --stuck counts it')
        .argParser(asDuration)
        .default(DEFAULT_PATIENCE_MS, span(DEFAULT_PATIENCE_MS)),
    )
    .option('--json', 'print JSON')
    .addHelpText('after', EXAMPLES)
    .action((id: string | undefined, options: Options) => {
      const { stuck, status, flow, since } = options;
      if (id !== undefined && (stuck ?? status ?? since) !== undefined) {
        throw new UsageError("Give either a saga's id or filters, not both. Only --flow goes with an id.");
      }
      return withSystem(command, (system) => {
        const flows = system.topology.flows.map(({ name }) => name);
        if (flow !== undefined && !flows.includes(flow)) {
          throw new UsageError(`No flow is named "${flow}". There are: ${flows.join(', ')}.`);
        }
        if (id !== undefined) return showSaga(system, id, options);
        return stuck ? reportStuck(system, options) : listSagas(scanSagas(system, options), options);
      });
    });
}
