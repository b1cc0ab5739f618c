import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { Stack } from '@quadrille/testing';
import { Command, Option } from 'commander';
import { CONSOLE_PORT, startConsoleFor } from '../console/process.ts';
import { runCommand, untilInterrupted } from '../shop/run-command.ts';
import { requireFreePort } from '../shop/service-process.ts';
import { DATABASES, PORTS, SERVICES } from '../shop/services.ts';
import { Shop } from '../shop/shop.ts';
import { type StackFlags, stackOptions, withStackFlags } from '../stack/options.ts';
import { SUGGESTED_ORDER } from './samples.ts';
import { tour } from './tour.ts';

const LOGS = fileURLToPath(new URL('../../../logs', import.meta.url));

interface Flags extends StackFlags {
  readonly once?: boolean;
  readonly embedded?: boolean;
}

/** Ends the demo: with a signal's name, or with the error of a service that exited. */
const ending = new AbortController();
const { signal } = ending;

async function demo(flags: Flags): Promise<void> {
  for (const service of SERVICES) await requireFreePort(PORTS[service], service);
  await requireFreePort(CONSOLE_PORT, 'console');
  await rm(LOGS, { recursive: true, force: true });
  const use = flags.embedded ? 'embedded' : stackOptions(flags).use;
  const stack = await Stack.open({ use, orEmbedded: true, signal, progress: console.log });
  let shop: Shop | undefined;
  try {
    console.log('Starting the services. Their logs are in logs/.');
    shop = await Shop.start({
      cluster: stack,
      env: stack.env(),
      databaseFor: (service) => stack.ensureDatabase(DATABASES[service]),
      ports: PORTS,
      logs: LOGS,
      onCrash: (error) => ending.abort(error),
      signal,
    });
    for (const service of SERVICES) console.log(`  ${service.padEnd(10)} ${shop.process(service).url}`);

    const ended = signal.aborted ? Promise.resolve() : once(signal, 'abort');
    await Promise.race([tour(shop, signal), ended]);
    signal.throwIfAborted();
    // It reads the topics from their beginning, so the first order need not wait for it.
    await startConsoleFor(shop, await stack.ensureDatabase('console'), CONSOLE_PORT, signal);
    suggest(shop, stack, flags);
    if (!flags.once) await ended;
    if (signal.reason instanceof Error) throw signal.reason;
  } finally {
    await shop?.stop();
    await stack.close();
  }
}

function suggest(shop: Shop, stack: Stack, flags: Flags): void {
  console.log(
    flags.once
      ? '\nWithout --once the shop stays up, and you can try:'
      : '\nThe shop is up until Ctrl-C. Try:',
  );
  const headers = `-H 'Content-Type: application/json' -H 'Prefer: wait=5'`;
  console.log(
    `  curl ${shop.process('order').url}/orders ${headers} -d '${JSON.stringify(SUGGESTED_ORDER)}'`,
  );
  console.log(`  and see every saga at ${shop.process('console').url}`);
  if (stack.kind !== 'embedded') return;
  if (!flags.once) {
    const { KAFKA_BROKERS, SCHEMA_REGISTRY_URL } = stack.env();
    console.log(
      `  or with: KAFKA_BROKERS=${KAFKA_BROKERS} SCHEMA_REGISTRY_URL=${SCHEMA_REGISTRY_URL} pnpm quadrille sagas`,
    );
  }
  console.log('This is the embedded mode. `pnpm stack up` starts real servers, or says what to install.');
}

await runCommand(
  withStackFlags(new Command('demo'))
    .description('Starts the servers and the shop, places four orders, and audits them')
    .addOption(
      new Option('--embedded', 'use no servers, even if there are some').conflicts(['local', 'containers']),
    )
    .option('--once', 'stop after the audit')
    .action((flags: Flags) => untilInterrupted(ending, () => demo(flags))),
);
// A tour that was cut short may still be waiting on a server that has gone.
process.exit();
