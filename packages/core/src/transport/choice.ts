import type { Logger } from 'pino';
import { QuadrilleError } from '../errors.ts';
import type { KafkaOptions, TransportChoice } from './options.ts';
import type { Transport } from './transport.ts';

type Open = (options: KafkaOptions & { readonly clientId: string }, log: Logger) => Transport;

const OPEN = Symbol.for('quadrille.transport');

/** Wraps an implementation as the opaque value that users pass, so that its interface stays unpublished. */
export function transportChoice(name: string, open: Open): TransportChoice {
  return Object.freeze({ name, [OPEN]: open }) as unknown as TransportChoice;
}

export function isTransportChoice(value: unknown): value is TransportChoice {
  return typeof Reflect.get(Object(value), OPEN) === 'function';
}

export function openerOf(choice: TransportChoice): Open {
  if (isTransportChoice(choice)) return Reflect.get(choice, OPEN) as Open;
  throw new QuadrilleError(
    'INVALID_CONFIGURATION',
    'Kafka\'s "transport" must be the value that a transport\'s package exports, such as `platformatic` of @quadrille/platformatic.',
  );
}
