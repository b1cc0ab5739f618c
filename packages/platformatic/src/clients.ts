import { isIP } from 'node:net';
import {
  AuthenticationError,
  type BaseOptions,
  type Broker,
  type CallbackWithPromise,
  Connection,
  type ConnectionOptions,
  type ConnectionPool,
  Consumer,
  type GroupOptions,
  NetworkError,
  Producer,
  type SASLOptions,
} from '@platformatic/kafka';
import type { KafkaOptions } from '@quadrille/core';
import { kafkaParts as parts } from '@quadrille/core/internal/cluster';

export const REQUEST_TIMEOUT_MS = 10_000;

type Client = { readonly connections: ConnectionPool; readonly closed: boolean };

/** Makes the library's clients. After a failure each is discarded, since it would not recover by itself. */
export class Clients {
  readonly #kafka: KafkaOptions & { readonly clientId: string };
  readonly #security: ConnectionOptions;
  /** The library asks the first that takes a connection, even if it never answers. */
  readonly #brokers: Map<string, Broker>;

  constructor(kafka: KafkaOptions & { readonly clientId: string }) {
    const seeds = parts.parseBrokers(kafka.brokers);
    const tls = kafka.tls === true ? {} : kafka.tls;
    this.#kafka = kafka;
    this.#brokers = new Map(seeds.map((seed) => [parts.addressText(seed), seed]));
    this.#security = {
      ...(tls && { tls, tlsServerName: tls.servername ?? seeds.some(({ host }) => !isIP(host)) }),
      ...(kafka.sasl && { sasl: loginFor(kafka.sasl) }),
    };
  }

  /** For an error's message. */
  get addresses(): string {
    return [...this.#brokers.keys()].toSorted().join(', ');
  }

  discovered(brokers: Iterable<Broker>): void {
    for (const { host, port } of brokers)
      this.#brokers.set(parts.addressText({ host, port }), { host, port });
  }

  askAnotherNext(): void {
    const [first] = this.#brokers;
    if (first && this.#brokers.delete(first[0])) this.#brokers.set(...first);
  }

  producer(): Producer {
    // It would send all that was meant for one broker to the new leader of the first partition.
    return this.#guarded(new Producer({ ...this.#options(), repeatOnStaleMetadata: false }));
  }

  consumer(groupId = 'none', more: Partial<BaseOptions> & GroupOptions = {}): Consumer {
    return this.#guarded(new Consumer({ ...this.#options(), groupId, ...more }));
  }

  /** A connection of the caller's own. It is closed when `signal` aborts. */
  async connect(broker: Broker, requestTimeout: number, signal: AbortSignal): Promise<Connection> {
    signal.throwIfAborted();
    const connection = tamed(new Connection(this.#kafka.clientId, { ...this.#security, requestTimeout }));
    signal.addEventListener('abort', () => hangUp(connection));
    const { host, port } = parts.dialled(this.#kafka, broker);
    await connection.connect(host, port);
    return connection;
  }

  #options(): BaseOptions {
    return {
      ...this.#security,
      clientId: this.#kafka.clientId,
      bootstrapBrokers: [...this.#brokers.values()],
      // It would commit the offset of a partition that it has lost, under the next generation.
      retries: 0,
      requestTimeout: REQUEST_TIMEOUT_MS,
      metadataMaxAge: 60_000,
    };
  }

  /** The library asks its pool for brokers that have left the cluster, and the TypeError would end the process. */
  #guarded<Made extends Client>(client: Made): Made {
    const pool = client.connections;
    const get = pool.get.bind(pool);
    pool.get = ((broker: Broker | undefined, callback: CallbackWithPromise<Connection>): void => {
      if (client.closed) callback(new NetworkError('This client is closed.'));
      else if (!broker) callback(new NetworkError('The broker to ask has left the cluster.'));
      else get(parts.dialled(this.#kafka, broker), callback);
    }) as ConnectionPool['get'];
    pool.on('connecting', ({ connection }) => tamed(connection));
    return client;
  }
}

/** Ends a client at once, and fails what it has in flight. A consumer says nothing to its group. */
export function discard(client: Consumer | Producer): void {
  if (client instanceof Consumer) {
    client.memberId = null;
    client.leaveGroup(true, ignore);
  }
  const connections = [...client.connections].map(([, connection]) => connection);
  client.close(true, ignore);
  for (const connection of connections) hangUp(connection);
}

function hangUp(connection: Connection): void {
  connection.close(ignore);
  connection.socket?.destroy();
}

function tamed(connection: Connection): Connection {
  // Its requests fail too, and say why. An event that nobody hears would end the process.
  connection.on('error', ignore);
  // Only `close` stops the timer for logging in again.
  connection.once('close', () => connection.close(ignore));
  return connection;
}

function loginFor(sasl: NonNullable<KafkaOptions['sasl']>): SASLOptions {
  const mechanism = sasl.mechanism.toUpperCase() as SASLOptions['mechanism'];
  if (sasl.mechanism !== 'oauthbearer')
    return { mechanism, username: sasl.username, password: sasl.password };
  return {
    mechanism,
    oauthBearerExtensions: { ...sasl.extensions },
    async token() {
      const token: unknown = await sasl.token();
      if (typeof token === 'string' && /^[!-~]+$/.test(token)) return token;
      throw new Error('The provider must give the token alone, as a string with no spaces.');
    },
    // A broker refuses a token by answering with its reason, which the library takes for a welcome.
    authBytesValidator(reason, callback) {
      if (reason.length === 0) callback(null, reason);
      else callback(new AuthenticationError(`It refused the OAUTHBEARER token: ${reason.toString()}`));
    },
  };
}

function ignore(): void {}
