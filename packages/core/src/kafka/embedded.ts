import { QuadrilleError } from '../errors.ts';
import type { KafkaOptions } from '../transport/options.ts';

const ADDRESS = /^embedded\.invalid:(\d+)$/;
/** Set by `@quadrille/testing`, which a deployed service does not load. */
const CLIENTS = Symbol.for('quadrille.embedded-log');

/** A client of the embedded mode's log, if that is what these options name. */
export function embeddedClient<Client>(
  kind: 'transport' | 'admin',
  { brokers }: KafkaOptions,
): Client | undefined {
  const port = ADDRESS.exec(brokers[0] ?? '')?.[1];
  if (port === undefined) return undefined;
  const clients = Reflect.get(globalThis, CLIENTS) as
    | Record<typeof kind, (port: number) => Client>
    | undefined;
  if (clients) return clients[kind](Number(port));
  throw new QuadrilleError(
    'INVALID_CONFIGURATION',
    `${brokers[0]} is the embedded mode, which is for trying and testing. Start this service with "quadrille dev", or give it Kafka's address.`,
  );
}
