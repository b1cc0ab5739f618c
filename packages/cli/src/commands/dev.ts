import { Provisioning } from '@quadrille/core/internal/provision';
import type { Stack } from '@quadrille/testing';
import type { Command } from 'commander';
import { freePort, Processes } from '../dev/processes.ts';
import { consoleScript, type Service, servicesOf } from '../dev/programs.ts';
import { addServerFlags, chosenIn, loadTesting, type ServerFlags } from '../dev/servers.ts';
import { topicPrefixOf } from '../project/connections.ts';
import { CONFIG_FILE, type Project, projectOf } from '../project/project.ts';
import { withCleanup } from '../terminal/cleanup.ts';
import { inform } from '../terminal/output.ts';

const CONSOLE_PORT = 4100;

export function define(command: Command): void {
  addServerFlags(command, ['local', 'containers', 'embedded'])
    .argument('[participants...]', "which to run (default: all of the project file's)")
    .action((named: string[], flags: ServerFlags) => dev(projectOf(command), named, flags));
}

async function dev(project: Project, named: readonly string[], flags: ServerFlags): Promise<void> {
  const services = await servicesOf(project, named);
  const { Stack } = await loadTesting();
  const stack = await Stack.open({ use: chosenIn(flags), orEmbedded: true });
  const processes = new Processes(project.root);
  await withCleanup(
    () => processes.stop().finally(() => stack.close()),
    async () => {
      await startAll(project, services, stack, processes);
      await processes.failure;
    },
  );
}

async function startAll(
  project: Project,
  services: readonly Service[],
  stack: Stack,
  processes: Processes,
): Promise<void> {
  const prefix = topicPrefixOf(project);
  const shared = { ...stack.env(), TOPIC_PREFIX: prefix };
  const { kafka, registry } = stack;
  const provisioning = new Provisioning(services.map(({ definition }) => definition));
  const { warnings = [] } = await provisioning.apply({ kafka, registry, topicFor: (name) => prefix + name });
  for (const warning of warnings) inform(`warning: ${warning}`);

  for (const {
    definition: { name },
    command,
    isBare,
    database,
  } of services) {
    const DATABASE_URL = await stack.ensureDatabase(database);
    const own = isBare && { PORT: '0' };
    processes.start(name, command, { ...shared, DATABASE_URL, ...own });
    const how = isBare
      ? `with no deps or routes, since "services" in ${CONFIG_FILE} gives it no script`
      : `from ${command[0]}`;
    inform(`Running "${name}" ${how}.`);
  }

  const script = consoleScript(project);
  if (script) {
    const DATABASE_URL = await stack.ensureDatabase(`${prefix}console`);
    const PORT = String(await freePort(CONSOLE_PORT));
    const own = { HOST: '127.0.0.1', PORT, API_TOKEN: '', LOG_LEVEL: 'warn' };
    processes.start('console', [script], { ...shared, DATABASE_URL, ...own });
    inform(`The console is at http://127.0.0.1:${PORT}`);
  } else inform('To have the console too, install @quadrille/console as a dev dependency.');

  // Those of the environment are there already, and may hold a password.
  if (stack.kind === 'environment') return;
  const addresses = `KAFKA_BROKERS=${kafka.brokers.join()} SCHEMA_REGISTRY_URL=${registry.url}`;
  inform(`In another terminal: ${addresses}${prefix && ` TOPIC_PREFIX=${prefix}`} quadrille sagas`);
}
