import { constants } from 'node:os';
import { Stack, StackError } from '@quadrille/testing';
import { Command } from 'commander';
import { type StackFlags, stackOptions, withStackFlags } from './options.ts';

const KINDS = {
  environment: 'given by the environment',
  local: 'local processes',
  containers: 'containers',
  embedded: 'embedded',
};

/** Prints where the servers are, and returns whether all of them answer. */
async function report(stack: Stack): Promise<boolean> {
  const status = await stack.status();
  const postgres = new URL(stack.databaseUrl('postgres'));
  if (stack.kind === 'environment') postgres.password = postgres.search = '';
  const line = (name: keyof typeof status, address: string): string =>
    `  ${name.padEnd(9)} ${(status[name] ? 'up' : 'down').padEnd(5)} ${address}`;
  console.log(`Servers: ${KINDS[stack.kind]}`);
  console.log(line('kafka', stack.kafka.brokers.join(',')));
  console.log(line('registry', stack.registry.url));
  console.log(line('postgres', postgres.href));
  return Object.values(status).every(Boolean);
}

async function up(flags: StackFlags): Promise<void> {
  const interrupt = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => {
      process.exitCode = 128 + constants.signals[name];
      interrupt.abort(new StackError('Interrupted. What had been started is stopped.'));
    });
  }
  await report(await Stack.open({ ...stackOptions(flags), detach: true, signal: interrupt.signal }));
}

async function down(flags: StackFlags & { readonly wipe?: boolean }): Promise<void> {
  const stack = await Stack.find(stackOptions(flags));
  await stack.down({ wipe: flags.wipe });
  console.log(`The stack is down, and its data is ${flags.wipe ? 'deleted' : 'kept'}.`);
}

async function status(flags: StackFlags): Promise<void> {
  if (!(await report(await Stack.find(stackOptions(flags))))) process.exitCode = 1;
}

const program = new Command('stack').description(
  'Kafka, a schema registry and Postgres, for the demo and the tests',
);
const command = (name: string, description: string): Command =>
  withStackFlags(program.command(name).description(description));

command('up', 'start the servers and leave them running').action(up);
command('down', 'stop the servers').option('--wipe', 'also delete their data').action(down);
command('status', 'show the addresses; exit 1 unless all three servers answer').action(status);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof StackError)) throw error;
  console.error(error.message);
  process.exitCode ??= 1;
}
