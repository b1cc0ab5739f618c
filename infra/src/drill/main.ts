import { setMaxListeners } from 'node:events';
import { Stack, StackError } from '@quadrille/testing';
import { Command, InvalidArgumentError } from 'commander';
import { runCommand, untilInterrupted } from '../shop/run-command.ts';
import { ShopError } from '../shop/service-process.ts';
import { type StackFlags, stackOptions, withStackFlags } from '../stack/options.ts';
import { runDrill } from './drill.ts';
import { describeVerdict, summaryOf } from './report.ts';

const SAGAS_PER_FAULT = 200;
/** Fewer would leave a fault nothing to land on. */
const LEAST_SAGAS_PER_FAULT = 20;

interface Flags extends StackFlags {
  readonly seed: number;
  readonly sagas: number;
  readonly faults?: number;
  readonly json?: boolean;
}

const ending = new AbortController();
setMaxListeners(0, ending.signal);
// Dying on the spot could leave a server stopped, or a service frozen.
process.on('uncaughtException', (error) => ending.abort(error));

async function drill(flags: Flags): Promise<void> {
  const { seed, sagas, faults = Math.ceil(sagas / SAGAS_PER_FAULT), json } = flags;
  if (sagas < faults * LEAST_SAGAS_PER_FAULT) {
    throw new ShopError(
      `Each fault needs ${LEAST_SAGAS_PER_FAULT} sagas to land among. Raise --sagas to ${faults * LEAST_SAGAS_PER_FAULT}, or lower --faults.`,
    );
  }
  const { kind } = await Stack.find(stackOptions(flags));
  if (kind !== 'local') {
    const found = kind === 'containers' ? 'run in containers' : 'are those that the environment names';
    throw new StackError(
      `The drill kills and restarts the servers, so they must be local processes, but these ${found}. Run it with --local.`,
    );
  }

  const stack = await Stack.open({ use: 'local', signal: ending.signal });
  const progress = (line: string): void =>
    console.error(`${process.uptime().toFixed(1).padStart(6)} s  ${line}`);
  const verdict = await runDrill(stack, { seed, sagas, faults, ending, progress }).finally(() =>
    stack.close(),
  );
  (json ? console.error : console.log)(describeVerdict(verdict));
  if (json) console.log(summaryOf(verdict));
  if (!verdict.passed) process.exitCode = 1;
}

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\s*\d+\s*$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Write a whole number from ${least} to ${most}.`);
  };
}

await runCommand(
  withStackFlags(new Command('drill'))
    .description('Runs the shop under load while breaking it, then audits it; exits 1 if a guarantee broke')
    .option('--seed <n>', 'chooses the orders and the faults', wholeNumber(0, Number.MAX_SAFE_INTEGER), 1)
    .option('--sagas <n>', 'how many orders to place', wholeNumber(LEAST_SAGAS_PER_FAULT, 200_000), 2200)
    .option(
      '--faults <n>',
      `how many faults (default: one per ${SAGAS_PER_FAULT} sagas)`,
      wholeNumber(0, 2000),
    )
    .option('--json', 'print the result as one line of JSON, and all else on standard error')
    .action((flags: Flags) => untilInterrupted(ending, () => drill(flags))),
);
