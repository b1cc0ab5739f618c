import { setMaxListeners } from 'node:events';
import { Stack, StackError } from '@quadrille/testing';
import { BrokerCluster } from '@quadrille/testing/internal';
import { Command, InvalidArgumentError, Option } from 'commander';
import { sparePort } from '../shop/ports.ts';
import { runCommand, untilInterrupted } from '../shop/run-command.ts';
import { ShopError } from '../shop/service-process.ts';
import { type StackFlags, stackOptions, withStackFlags } from '../stack/options.ts';
import { runDrill } from './drill.ts';
import { FAULT_KINDS } from './fault-plan.ts';
import { marketplace } from './marketplace/system.ts';
import { describeVerdict, summaryOf } from './report.ts';
import { shop } from './shop/system.ts';
import { unruly } from './unruly/system.ts';
import type { Verdict } from './verdict.ts';

const SYSTEMS = { shop, unruly, marketplace };
const SAGAS_PER_FAULT = 200;
/** Fewer would leave a fault nothing to land on. */
const LEAST_SAGAS_PER_FAULT = 20;

interface Flags extends StackFlags {
  readonly system: keyof typeof SYSTEMS;
  readonly brokers: '1' | '3';
  readonly seed: number;
  readonly sagas: number;
  readonly faults?: number;
  readonly json?: boolean;
}

const ending = new AbortController();
setMaxListeners(0, ending.signal);
// Dying on the spot could leave a server stopped, or a service frozen.
process.on('uncaughtException', (error) => ending.abort(error));

function progress(line: string): void {
  console.error(`${process.uptime().toFixed(1).padStart(6)} s  ${line}`);
}

async function onServers({ system, brokers, seed, sagas }: Flags, faults: number): Promise<Verdict> {
  const { signal } = ending;
  const stack = await Stack.open({ use: 'local', signal });
  let replicated: BrokerCluster | undefined;
  try {
    if (brokers === '3') {
      progress('Starting three brokers');
      replicated = await BrokerCluster.start({ sparePort, signal });
    }
    return await runDrill(
      { stack, replicated },
      { system: SYSTEMS[system], seed, sagas, faults, ending, progress },
    );
  } finally {
    await Promise.all([replicated?.close(), stack.close()]);
  }
}

async function drill(flags: Flags): Promise<void> {
  const { sagas, faults = Math.ceil(sagas / SAGAS_PER_FAULT), json } = flags;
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

  const verdict = await onServers(flags, faults);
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
    .description('Runs a system under load while breaking it, then audits it; exits 1 if a guarantee broke')
    .addOption(new Option('--system <name>', 'what to run').choices(Object.keys(SYSTEMS)).default('shop'))
    .addOption(
      new Option('--brokers <n>', 'with 3, topics are replicated, and one broker is lost at a time')
        .choices(['1', '3'])
        .default('1'),
    )
    .option('--seed <n>', 'chooses the orders and the faults', wholeNumber(0, Number.MAX_SAFE_INTEGER), 1)
    .option(
      '--sagas <n>',
      'how many orders to place',
      wholeNumber(LEAST_SAGAS_PER_FAULT, 200_000),
      FAULT_KINDS.length * SAGAS_PER_FAULT,
    )
    .option(
      '--faults <n>',
      `how many faults (default: one per ${SAGAS_PER_FAULT} sagas)`,
      wholeNumber(0, 2000),
    )
    .option('--json', 'print the result as one line of JSON, and all else on standard error')
    .action((flags: Flags) => untilInterrupted(ending, () => drill(flags))),
);
