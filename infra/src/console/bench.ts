import { Stack } from '@quadrille/testing';
import { Command, InvalidArgumentError, Option } from 'commander';
import { from1To } from '../bench/flags.ts';
import { describeMachine } from '../bench/report.ts';
import { runCommand, untilInterrupted } from '../shop/run-command.ts';
import { type RequestsRun, TARGET_MS, timeRequests } from './requests.ts';
import { STUCK_SAGAS } from './seed.ts';
import { measureTracking, type Tracking } from './tracking.ts';

interface Flags extends RequestsRun {
  readonly only?: 'tracking' | 'requests';
  readonly rounds: number;
  readonly seconds: number;
}

async function bench(flags: Flags): Promise<void> {
  const ending = new AbortController();
  const { signal } = ending;
  await untilInterrupted(ending, async () => {
    const stack = await Stack.open({ signal });
    try {
      if (flags.only !== 'requests') report(await measureTracking({ ...flags, stack, signal }), flags);
      signal.throwIfAborted();
      if (flags.only !== 'tracking') await timeRequests(flags);
    } finally {
      await stack.close();
    }
  });
}

function report({ sagas, shopPerSecond, rebuild, together }: Tracking, { rounds }: Flags): void {
  const row = (perSecond: number): object => ({
    'sagas/s': Math.round(perSecond),
    '× the shop': Number((perSecond / shopPerSecond).toFixed(2)),
  });
  console.log(`${sagas.toLocaleString('en')} sagas, medians of ${rounds} rounds, ${describeMachine()}`);
  console.table({
    'the shop alone': row(shopPerSecond),
    'tracking, from an empty database': row(rebuild.perSecond),
    'the shop, with a console following it': row(together.perSecond),
  });
  const { console: own, postgres } = rebuild.cpuMs;
  console.log(
    `Tracking a saga took ${own.toFixed(2)} ms of CPU in the console and ${postgres.toFixed(2)} ms in Postgres.`,
  );
  console.log(
    `The console that followed the shop finished ${(together.laterMs / 1000).toFixed(1)} s after it.\n`,
  );
  if (rebuild.perSecond >= shopPerSecond) return;
  console.error('The console tracks fewer sagas a second than the shop makes.');
  process.exitCode = 1;
}

function sagaCount(text: string): number {
  const count = Number(text);
  if (Number.isInteger(count) && count > STUCK_SAGAS && count <= 10_000_000) return count;
  throw new InvalidArgumentError(`Give a whole number from ${STUCK_SAGAS + 1} to 10000000.`);
}

await runCommand(
  new Command('bench:console')
    .description(
      `Measures how fast the console tracks sagas and answers requests. It exits 1 if tracking is slower than the shop, or any answer takes ${TARGET_MS} ms`,
    )
    .addOption(new Option('--only <part>', 'measure one of the two').choices(['tracking', 'requests']))
    .option('--rounds <n>', 'tracking: measurements to take the median of', from1To(15), 3)
    .option('--seconds <n>', "tracking: length of each of the shop's rounds", from1To(120), 10)
    .option('--sagas <count>', 'requests: how many sagas to seed', sagaCount, 1_000_000)
    .option(
      '--pause',
      'requests: wait for Enter before measuring, to look at the page or quieten the machine',
    )
    .action(bench),
);
