import net from 'node:net';
import tls from 'node:tls';
import { QuadrilleError } from '../../errors.ts';
import type { KafkaOptions } from '../../transport/options.ts';

export interface Address {
  readonly host: string;
  readonly port: number;
}

const KEEP_ALIVE_MS = 30_000;
const DETOUR = Symbol.for('quadrille.kafka.detour');

export type SocketOptions = KafkaOptions & { readonly [DETOUR]?: Address };

/** For tests of outages: every socket goes to `proxy`, whatever address the broker advertises. */
export function kafkaThrough(options: KafkaOptions, proxy: Address): KafkaOptions {
  const detoured: SocketOptions = { ...options, [DETOUR]: { host: proxy.host, port: proxy.port } };
  return detoured;
}

export function parseBrokers(brokers: readonly string[]): Address[] {
  if (brokers.length === 0) throw invalidBrokers('No Kafka broker is given.');
  return brokers.map((broker) => {
    const [, ipv6, name, port] = /^(?:\[(.+)\]|([^\s:/]+)):(\d{1,5})\/?$/.exec(broker.trim()) ?? [];
    const host = ipv6 ?? name;
    if (host === undefined || Number(port) > 65_535) {
      throw invalidBrokers(`${JSON.stringify(broker)} is not the address of a Kafka broker.`);
    }
    return { host, port: Number(port) };
  });
}

export function addressText({ host, port }: Address): string {
  return net.isIPv6(host) ? `[${host}]:${port}` : `${host}:${port}`;
}

export function openSocket(options: SocketOptions, broker: Address, onConnect: () => void): net.Socket {
  const { host, port } = options[DETOUR] ?? broker;
  const socket = options.tls
    ? tls.connect(
        {
          host,
          port,
          ...(net.isIP(broker.host) ? {} : { servername: broker.host }),
          ...(options.tls === true ? {} : options.tls),
        },
        onConnect,
      )
    : net.connect({ host, port }, onConnect);
  return socket.setNoDelay(true).setKeepAlive(true, KEEP_ALIVE_MS);
}

function invalidBrokers(cause: string): QuadrilleError {
  return new QuadrilleError('INVALID_CONFIGURATION', `${cause} Write host:port, such as "127.0.0.1:9092".`);
}
