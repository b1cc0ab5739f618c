import { connect } from 'node:net';
import type { KafkaOptions, RegistryOptions } from '@quadrille/core';
import type { Backend } from './backend.ts';
import { queryOnce } from './postgres.ts';
import type { Addresses, ServerName } from './servers.ts';

const TIMEOUT_MS = 5000;
/** ApiVersions v0, which a broker answers before any authentication. */
const API_VERSIONS_REQUEST = Buffer.from('0000000a0012000000000001ffff', 'hex');

/** An open port is not enough: Docker accepts connections before the container listens. */
function askBroker(broker: string, { tls }: KafkaOptions): Promise<void> {
  const { hostname, port } = new URL(`kafka://${broker}`);
  const socket = connect({ host: hostname.replace(/^\[|\]$/g, ''), port: Number(port), timeout: TIMEOUT_MS });
  return new Promise<void>((resolve, reject) => {
    socket.once('connect', () => (tls ? resolve() : socket.write(API_VERSIONS_REQUEST)));
    socket.once('data', () => resolve());
    socket.once('timeout', () => reject(new Error(`${broker} timed out`)));
    socket.once('close', () => reject(new Error(`${broker} closed the connection`)));
    socket.on('error', reject);
  }).finally(() => socket.destroy());
}

async function askRegistry({ url, auth }: RegistryOptions): Promise<void> {
  const credentials = auth && Buffer.from(`${auth.username}:${auth.password}`).toString('base64');
  const response = await fetch(`${url}/config`, {
    headers: credentials ? { authorization: `Basic ${credentials}` } : {},
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  await response.arrayBuffer();
  if (!response.ok) throw new Error(`GET /config answered ${response.status}`);
}

function reasonOf(error: unknown): string {
  if (error instanceof AggregateError) return error.errors.map(reasonOf).join('; ');
  if (error instanceof Error) return error.cause ? reasonOf(error.cause) : error.message;
  return String(error);
}

/** Why the server does not answer a request in its own protocol; undefined if it does. */
export function probeOf(backend: Backend, server: ServerName): Promise<string | undefined> {
  return backend.probe ? backend.probe(server) : probe(server, backend.addresses);
}

/** The same, for a real server at these addresses. */
export async function probe(server: ServerName, addresses: Addresses): Promise<string | undefined> {
  const { kafka, registry, postgres } = addresses;
  try {
    if (server === 'kafka') await Promise.any(kafka.brokers.map((broker) => askBroker(broker, kafka)));
    else if (server === 'registry') await askRegistry(registry);
    else await queryOnce(postgres, 'SELECT 1');
    return undefined;
  } catch (error) {
    return reasonOf(error);
  }
}
