import { type Backend, type Environment, StackError } from './backend.ts';
import { probe } from './probes.ts';
import { type Addresses, type ServerName, TITLES } from './servers.ts';

const VARIABLES = {
  kafka: 'KAFKA_BROKERS',
  registry: 'SCHEMA_REGISTRY_URL',
  postgres: 'DATABASE_URL',
} as const;

function checkUrl(variable: string, value: string, scheme: RegExp, example: string): void {
  // The value is not shown, since it may hold a password.
  if (!scheme.test(value) || !URL.canParse(value)) {
    throw new StackError(`${variable} is not a URL like ${example}.`);
  }
}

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

  const brokers = valueOf(VARIABLES.kafka)
    .split(/[\s,]+/)
    .filter(Boolean);
  if (
    brokers.length === 0 ||
    !brokers.every((broker) => /^[^/@]+:\d+$/.test(broker) && URL.canParse(`kafka://${broker}`))
  ) {
    throw new StackError(`${VARIABLES.kafka} is not a list like kafka-1:9092,kafka-2:9092.`);
  }
  const url = valueOf(VARIABLES.registry).replace(/\/+$/, '');
  checkUrl(VARIABLES.registry, url, /^https?:\/\//i, 'http://registry:8081');
  const postgres = valueOf(VARIABLES.postgres);
  checkUrl(
    VARIABLES.postgres,
    postgres,
    /^postgres(ql)?:\/\//i,
    'postgres://user:password@host:5432/postgres',
  );
  return { kafka: { brokers }, registry: { url }, postgres };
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
