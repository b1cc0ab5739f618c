import { constants } from 'node:os';
import type { Stack } from '@quadrille/testing';
import type { Command } from 'commander';
import { addServerFlags, chosenIn, loadTesting, type ServerFlags } from '../dev/servers.ts';
import { EXIT, UsageError } from '../terminal/errors.ts';
import { inform, print } from '../terminal/output.ts';

const KINDS = { environment: 'given by the environment', local: 'local processes', containers: 'containers' };
const WITHOUT_SERVERS =
  '"quadrille dev" needs no servers: it has an embedded mode, which lasts as long as it runs.';

type RealStack = Stack & { readonly kind: keyof typeof KINDS };

export function define(command: Command): void {
  const add = (name: string, description: string): Command =>
    addServerFlags(command.command(name).description(description), ['local', 'containers']);
  add('up', 'start the servers and leave them running').action(up);
  add('down', 'stop the servers').option('--wipe', 'also delete their data').action(down);
  add('status', 'show the addresses; exit 1 unless all three servers answer').action(status);
}

async function up(flags: ServerFlags): Promise<void> {
  const stack = await find(flags);
  const interrupt = new AbortController();
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  for (const name of signals) process.on(name, () => interrupt.abort(name));
  try {
    const { Stack } = await loadTesting();
    await Stack.open({ use: chosenIn(flags), detach: true, signal: interrupt.signal });
  } catch (error) {
    const name = signals.find((each) => each === interrupt.signal.reason);
    if (!name) throw error;
    process.exitCode = 128 + constants.signals[name];
    return inform('Interrupted. What had been started is stopped.');
  }
  await report(stack);
}

async function down(flags: ServerFlags & { readonly wipe?: boolean }): Promise<void> {
  await (await find(flags)).down({ wipe: flags.wipe });
  print(`The stack is down, and its data is ${flags.wipe ? 'deleted' : 'kept'}.`);
}

async function status(flags: ServerFlags): Promise<void> {
  if (!(await report(await find(flags)))) process.exitCode = EXIT.problems;
}

async function find(flags: ServerFlags): Promise<RealStack> {
  const { Stack } = await loadTesting();
  const stack = await Stack.find({ use: chosenIn(flags) }).catch((cause: Error & { code?: string }) => {
    throw cause.code === 'NO_SERVERS' ? new Error(`${cause.message}\n${WITHOUT_SERVERS}`, { cause }) : cause;
  });
  if (stack.kind !== 'embedded') return stack as RealStack;
  throw new UsageError(`This command is for real servers, so unset QUADRILLE_STACK. ${WITHOUT_SERVERS}`);
}

/** Prints where the servers are, and returns whether all of them answer. */
async function report(stack: RealStack): Promise<boolean> {
  const answers = await stack.status();
  const postgres = new URL(stack.databaseUrl('postgres'));
  if (stack.kind === 'environment') postgres.password = postgres.search = '';
  const line = (name: keyof typeof answers, address: string): string =>
    `  ${name.padEnd(9)} ${(answers[name] ? 'up' : 'down').padEnd(5)} ${address}`;
  print(`Servers: ${KINDS[stack.kind]}`);
  print(line('kafka', stack.kafka.brokers.join(',')));
  print(line('registry', stack.registry.url));
  print(line('postgres', postgres.href));
  return Object.values(answers).every(Boolean);
}
