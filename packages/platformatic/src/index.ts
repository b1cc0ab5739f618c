import { QuadrilleError, type TransportChoice } from '@quadrille/core';
import { kafkaParts as parts } from '@quadrille/core/internal/cluster';
import { platformaticTransport } from './transport.ts';

/** Pass it as `kafka.transport`, to send and receive records through `@platformatic/kafka`. */
export const platformatic: TransportChoice = parts.transportChoice('platformatic', (options, log) => {
  if (Number.parseInt(process.versions.node) >= 22) return platformaticTransport(options, log);
  throw new QuadrilleError(
    'INVALID_CONFIGURATION',
    `@quadrille/platformatic needs Node 22.22 or later, and this is ${process.version}. Upgrade Node, or use the default client.`,
  );
});
