import type { Logger } from 'pino';
import { QuadrilleError, Unavailable } from '../../errors.ts';
import type { KafkaOptions } from '../../transport/options.ts';
import { type Api, Code } from './api.ts';
import { Connection, type RequestOptions } from './connection.ts';
import { firstAnswer } from './first-answer.ts';
import { errorForCode, requireSupportedKafkaJs } from './kafkajs.ts';
import { Pool } from './pool.ts';
import { type Address, addressText, parseBrokers } from './sockets.ts';

/** Enough to outvote one broker that is out of touch. */
const OPINIONS = 3;
const BRIEFLY: RequestOptions = { keepErrors: true, timeoutMs: 2000 };

/** Connections to each broker. Writes have their own, since they wait for replicas and for quotas. */
const USUAL_CONNECTIONS = { questions: 1, writes: 2 };

export interface TopicLayout {
  /** By partition; undefined while one has no leader. */
  readonly leaders: readonly (Address | undefined)[];
  /** Of the partition that has the fewest copies. */
  readonly replicationFactor: number;
}

export interface Layout {
  readonly topics: ReadonlyMap<string, TopicLayout>;
  /** The topics asked for that do not exist. */
  readonly missing: readonly string[];
  /** Those that the broker will not describe, for want of permission for instance. */
  readonly refused: ReadonlyMap<string, Error>;
}

export function missingTopics(topics: readonly string[]): QuadrilleError {
  const names = topics.map((topic) => JSON.stringify(topic)).join(', ');
  return new QuadrilleError('NOT_PROVISIONED', `Kafka has no topic ${names}. Run \`quadrille provision\`.`);
}

export function isMissingTopic(error: unknown): boolean {
  return error instanceof QuadrilleError && error.code === 'NOT_PROVISIONED';
}

/** Why some of the topics asked for are not in the layout. */
export function layoutError({ missing, refused }: Layout): Error | undefined {
  return missing.length > 0 ? missingTopics(missing) : refused.values().next().value;
}

/** The cluster's brokers: who leads what, and the connections to them. */
export class Brokers {
  readonly #options: KafkaOptions;
  readonly #log: Logger;
  readonly #seeds: readonly Address[];
  readonly #connections = new Set<Connection>();
  readonly #pools = new Map<string, Pool>();
  #discovered: readonly Address[] = [];
  #lastGood: Address | undefined;
  #closed = false;

  constructor(options: KafkaOptions, log: Logger) {
    requireSupportedKafkaJs();
    this.#options = options;
    this.#log = log;
    this.#seeds = parseBrokers(options.brokers);
  }

  /** A connection of the caller's own, for requests that may take long. It opens on first use. */
  dedicated(address: Address): Connection {
    if (this.#closed) throw new Unavailable('This Kafka client is closed.');
    for (const connection of this.#connections) if (connection.closed) this.#connections.delete(connection);
    const connection = new Connection(address, this.#options, this.#log);
    this.#connections.add(connection);
    return connection;
  }

  /** The connections to a broker that all callers share. */
  pool(address: Address, purpose: keyof typeof USUAL_CONNECTIONS): Pool {
    const key = `${address.host} ${address.port} ${purpose}`;
    let pool = this.#pools.get(key);
    if (!pool)
      this.#pools.set(key, (pool = new Pool(() => this.dedicated(address), USUAL_CONNECTIONS[purpose])));
    return pool;
  }

  ask<Name extends keyof Api>(
    address: Address,
    api: Name,
    request: Api[Name][0],
    options?: RequestOptions,
  ): Promise<Api[Name][1]> {
    return this.pool(address, 'questions').lend((connection) => connection.request(api, request, options));
  }

  /** Asks each known broker in turn, until one answers. */
  async askAny<Name extends keyof Api>(
    api: Name,
    request: Api[Name][0],
    options?: RequestOptions,
  ): Promise<Api[Name][1]> {
    const known = [...(this.#lastGood ? [this.#lastGood] : []), ...this.#seeds, ...this.#discovered];
    const distinct = new Map(known.map((broker) => [addressText(broker), broker]));
    const answer = await firstAnswer(
      [...distinct.values()].map((address) => async () => ({
        address,
        response: await this.ask(address, api, request, options),
      })),
    );
    this.#lastGood = answer.address;
    return answer.response;
  }

  /** The broker asked last may be out of touch with its cluster, and would keep giving the same answer. */
  askAnotherNext(): void {
    const brokers = this.#discovered.length > 0 ? this.#discovered : this.#seeds;
    const last = this.#lastGood && addressText(this.#lastGood);
    const index = brokers.findIndex((broker) => addressText(broker) === last);
    this.#lastGood = brokers[(index + 1) % brokers.length];
  }

  /** With no topics, describes them all. */
  async metadata(topics: readonly string[]): Promise<Api['Metadata'][1]> {
    const metadata = await this.askAny(
      'Metadata',
      { topics, allowAutoTopicCreation: false },
      { keepErrors: true },
    );
    // A broker that has only just started knows of no brokers, and calls every topic unknown.
    if (metadata.brokers.length === 0) {
      this.askAnotherNext();
      throw new Unavailable('The Kafka broker that answered has not joined its cluster yet.');
    }
    this.#discovered = metadata.brokers;
    return metadata;
  }

  /** Asks afresh. A broker that is behind may not know a topic, so one is missing only if others agree. */
  async layout(names: Iterable<string>): Promise<Layout> {
    const wanted = [...new Set(names)];
    if (wanted.length === 0) return { topics: new Map(), missing: [], refused: new Map() };
    const layout = layoutOf(await this.metadata(wanted));
    if (layout.missing.length === 0) return layout;
    const opinions = await this.opinions(wanted);
    return opinions.reduce((best, next) => (next.missing.length < best.missing.length ? next : best), layout);
  }

  /** The layout as each of a few brokers sees it, leaving out the silent. A lone broker is not asked. */
  async opinions(names: readonly string[]): Promise<Layout[]> {
    if (this.#discovered.length < 2) return [];
    const request = { topics: [...new Set(names)], allowAutoTopicCreation: false } as const;
    const answers = await Promise.allSettled(
      this.#discovered.slice(0, OPINIONS).map((address) => this.ask(address, 'Metadata', request, BRIEFLY)),
    );
    return answers.flatMap((answer) => (answer.status === 'fulfilled' ? [layoutOf(answer.value)] : []));
  }

  /** The layout of topics that must all exist. */
  async require(names: Iterable<string>): Promise<Layout> {
    const layout = await this.layout(names);
    const error = layoutError(layout);
    if (error) throw error;
    return layout;
  }

  close(): void {
    this.#closed = true;
    for (const connection of this.#connections) connection.close();
  }
}

/** One topic's error does not hide the others. */
function layoutOf({ brokers, topicMetadata }: Api['Metadata'][1]): Layout {
  const layout = {
    topics: new Map<string, TopicLayout>(),
    missing: [] as string[],
    refused: new Map<string, Error>(),
  };
  for (const { topic, topicErrorCode, partitionMetadata } of topicMetadata) {
    if (topicErrorCode === Code.unknownTopic) layout.missing.push(topic);
    else if (topicErrorCode !== Code.none) {
      const reason = errorForCode(topicErrorCode).message;
      layout.refused.set(
        topic,
        new Unavailable(`Kafka will not describe the topic ${JSON.stringify(topic)}: ${reason}`),
      );
    } else {
      const partitions = partitionMetadata.toSorted((a, b) => a.partitionId - b.partitionId);
      layout.topics.set(topic, {
        leaders: partitions.map(({ leader }) => brokers.find(({ nodeId }) => nodeId === leader)),
        replicationFactor: Math.min(...partitions.map(({ replicas }) => replicas.length)),
      });
    }
  }
  layout.missing.sort();
  return layout;
}
