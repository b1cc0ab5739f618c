import { type Backend, type Environment, StackError } from '../stack/backend.ts';
import { LOOPBACK, type ServerName } from '../stack/servers.ts';
import { allowEmbeddedLog, EMBEDDED_HOST } from './log/clients.ts';
import { serveLog } from './log/sequencer.ts';
import { embeddedPostgres } from './postgres/server.ts';
import { serveRegistry } from './registry.ts';

const PRELOAD = new URL('../../dist/embedded/preload.js', import.meta.url).href;

/** Stand-ins for the three servers, inside this process, on ports of their own. They answer at once. */
export async function embeddedBackend(home: string, env: Environment): Promise<Backend> {
  allowEmbeddedLog();
  const [kafka, registry, postgres] = await Promise.all([
    serveLog(),
    serveRegistry(),
    embeddedPostgres(home),
  ]);
  const servers = { kafka, registry, postgres };
  const stopped = new Set<ServerName>();
  const refuse = (): Promise<never> =>
    Promise.reject(
      new StackError('A server of the embedded mode cannot start again, since its data has gone.'),
    );

  return {
    kind: 'embedded',
    addresses: {
      kafka: { brokers: [`${EMBEDDED_HOST}:${kafka.port}`] },
      registry: { url: `http://${LOOPBACK}:${registry.port}` },
      postgres: postgres.urlOf('postgres'),
    },
    databases: postgres,
    variables: { NODE_OPTIONS: `${env.NODE_OPTIONS ?? ''} --import=${PRELOAD}`.trim() },
    isRunning: async (server) => !stopped.has(server),
    probe: async (server) => (stopped.has(server) ? 'it is stopped' : undefined),
    check: refuse,
    launch: refuse,
    async stop(server) {
      stopped.add(server);
      await servers[server].close();
    },
    guard: () => () => {},
    lastWords: async () => '',
    wipe: async () => {},
  };
}
