import { Stack } from '@quadrille/testing';
import { Command, Option } from 'commander';
import { runCommand } from '../shop/run-command.ts';
import { ShopError } from '../shop/service-process.ts';
import { type StackFlags, stackOptions, withStackFlags } from '../stack/options.ts';
import { Books } from './books.ts';
import { from1To } from './flags.ts';
import { Direct, DIRECT_POOL_SIZE } from './direct.ts';
import { describeMachine, printRows, summaryOf } from './report.ts';
import { type Row, SCENARIOS } from './scenarios.ts';

type Scenario = keyof typeof SCENARIOS;

interface Flags extends StackFlags {
  readonly scenarios: readonly (Scenario | 'all')[];
  readonly rounds: number;
  readonly seconds: number;
  readonly json?: boolean;
}

const ALL = Object.keys(SCENARIOS) as Scenario[];

async function bench(flags: Flags): Promise<void> {
  const interruption = new AbortController();
  const { signal } = interruption;
  for (const name of ['SIGINT', 'SIGTERM'])
    process.on(name, () => interruption.abort(new ShopError('Interrupted.')));
  const progress = (doing: string): void => console.error(`Measuring: ${doing}`);

  const stack = await Stack.open({ ...stackOptions(flags), signal });
  try {
    const rows = await Books.with(stack, { poolSize: DIRECT_POOL_SIZE }, async (books) => {
      await requireDurability(books);
      const direct = new Direct(books);
      const run = { ...flags, stack, stackOptions: stackOptions(flags), direct, signal, progress };
      progress('choosing how many workers suit direct best');
      await direct.tune(flags.seconds / 4);
      const measured: Row[] = [];
      for (const name of ALL) {
        if (flags.scenarios.includes(name) || flags.scenarios.includes('all'))
          measured.push(...(await SCENARIOS[name](run)));
      }
      return measured;
    });
    console.log(`\nMedians of ${flags.rounds} rounds, each shop audited afterwards. ${describeMachine()}.`);
    printRows(rows);
    if (flags.json) console.log(JSON.stringify(summaryOf(rows)));
  } catch (error) {
    throw signal.reason ?? error;
  } finally {
    await stack.close();
  }
}

async function requireDurability(books: Books): Promise<void> {
  const off = await books.count(
    'order',
    `pg_settings where name in ('fsync', 'synchronous_commit') and setting = 'off'`,
  );
  if (off > 0)
    throw new ShopError('This Postgres has fsync or synchronous_commit off. Turn both on to measure.');
}

await runCommand(
  withStackFlags(new Command('bench'))
    .description("Measures the shop's four processes against the same SQL with no framework")
    .addOption(
      new Option('--scenarios <names...>', 'what to measure')
        .choices([...ALL, 'all'])
        .default(['headline', 'limit', 'plan', 'plain', 'off']),
    )
    .option('--rounds <n>', 'measurements to take the median of', from1To(15), 3)
    .option('--seconds <n>', 'length of a measurement', from1To(120), 10)
    .option('--json', 'end with one line of the headline figures')
    .action(bench),
);
