import { hostname } from 'node:os';
import type { KafkaOptions } from './options.ts';

/** Gives the options a client id that names `who` and this process, unless they have one. */
export function namedClient(
  options: KafkaOptions,
  who: string,
): KafkaOptions & { readonly clientId: string } {
  // Other characters are awkward in a broker's metrics.
  const clientId = `quadrille.${who}.${hostname()}.${process.pid}`.replaceAll(/[^\w.-]/g, '_');
  return { ...options, clientId: options.clientId ?? clientId };
}
