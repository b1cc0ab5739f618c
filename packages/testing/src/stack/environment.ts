import { clusterFromEnvironment } from '@quadrille/core/internal/cluster';
import { type Backend, type Environment, StackError } from './backend.ts';
import { probe } from './probes.ts';
import { type Addresses, type ServerName, TITLES } from './servers.ts';

const VARIABLES = {
  kafka: 'KAFKA_BROKERS',
  registry: 'SCHEMA_REGISTRY_URL',
  postgres: 'DATABASE_URL',
} as const;

/**
 * All three addresses, or none. A part is refused rather than completed: a DATABASE_URL left over
 * from other work must not receive test databases, nor a shared Kafka the schema ids of a local registry.
 */
export function addressesIn(env: Environment): Addresses | undefined {
  const valueOf = (variable: string): string => env[variable]?.trim() ?? '';
  const given = Object.values(VARIABLES).filter(valueOf);
  const missing = Object.values(VARIABLES).filter((variable) => !valueOf(variable));
  if (given.length === 0) return undefined;
  if (missing.length > 0) {
    throw new StackError(
      `The environment sets ${given.join(' and ')} but not ${missing.join(' or ')}. ` +
        'Set all three to use your own servers. To have servers started for you, set none, ' +
        'or set QUADRILLE_STACK to "local" or "containers".',
    );
  }

  const postgres = valueOf(VARIABLES.postgres);
  if (!/^postgres(ql)?:\/\//i.test(postgres) || !URL.canParse(postgres)) {
    // The value is not shown, since it may hold a password.
    throw new StackError('DATABASE_URL is not a URL like postgres://user:password@host:5432/postgres.');
  }
  try {
    const { kafka, registry } = clusterFromEnvironment(env);
    return { kafka, registry, postgres };
  } catch (cause) {
    throw new StackError((cause as Error).message, { cause });
  }
}

/** Servers that someone else runs: they are used, and never started, stopped or wiped. */
export function environmentBackend(addresses: Addresses): Backend {
  const refuse = (): Promise<never> =>
    Promise.reject(
      new StackError(
        `The servers come from ${Object.values(VARIABLES).join(', ')}, so they are not started or stopped here. ` +
          'Unset those, or set QUADRILLE_STACK to "local" or "containers".',
      ),
    );
  const complaint = async (server: ServerName): Promise<string> =>
    `${TITLES[server]} does not answer at ${VARIABLES[server]}: ${await probe(server, addresses)}.`;

  return {
    kind: 'environment',
    addresses,
    isRunning: async (server) => (await probe(server, addresses)) === undefined,
    async check(servers) {
      const lines = await Promise.all(servers.map(complaint));
      throw new StackError([...lines, 'Start the server, or correct its address.'].join('\n'));
    },
    launch: refuse,
    stop: refuse,
    wipe: refuse,
    guard: () => () => {},
    lastWords: () => Promise.resolve(''),
  };
}
