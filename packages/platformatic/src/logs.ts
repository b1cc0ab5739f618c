import { type Broker, type ClusterMetadata, type Consumer, FetchIsolationLevels } from '@platformatic/kafka';
import { Unavailable } from '@quadrille/core';
import { kafkaParts as parts, type PartitionOffsets } from '@quadrille/core/internal/cluster';
import { type Clients, discard } from './clients.ts';
import { answersIn, onceSettled, unknownTopicIn } from './failures.ts';

/** `stable` is where a reader must stop for now: the end, or the first transaction that is still open. */
type Mark = 'start' | 'end' | 'stable' | { readonly timestamp: number };

const TIMESTAMPS = { start: -2, end: -1, stable: -1 };
/** Enough to outvote one broker that is out of touch. */
const OPINIONS = 3;

export interface TopicLayout {
  readonly id: string;
  /** By partition. */
  readonly leaders: readonly { readonly broker: Broker | undefined; readonly epoch: number }[];
}

/** Asks about topics and their offsets, outside any group. */
export class Logs {
  readonly clients: Clients;
  #client: Consumer | undefined;
  #closed = false;

  constructor(clients: Clients) {
    this.clients = clients;
  }

  /** One topic at a time, since the library fails a whole request for one that is missing. */
  async layout(topic: string): Promise<TopicLayout> {
    const { brokers, topics } = await this.#ask((client) => this.#metadata(client, topic));
    const { id = '', partitions = [] } = topics.get(topic) ?? {};
    const leaders = partitions.map(({ leader, leaderEpoch }) => ({
      broker: brokers.get(leader),
      epoch: leaderEpoch,
    }));
    return { id, leaders };
  }

  /** By partition. It is -1 for a timestamp after the last record. */
  async offsetsAt(topic: string, mark: Mark): Promise<number[]> {
    const timestamp = typeof mark === 'string' ? TIMESTAMPS[mark] : Math.max(0, Math.ceil(mark.timestamp));
    const { READ_COMMITTED, READ_UNCOMMITTED } = FetchIsolationLevels;
    const offsets = await this.#ask(async (client) => {
      await this.#metadata(client, topic);
      return client.listOffsets({
        topics: [topic],
        timestamp: BigInt(timestamp),
        isolationLevel: mark === 'end' ? READ_UNCOMMITTED : READ_COMMITTED,
      });
    });
    return (offsets.get(topic) ?? []).map(Number);
  }

  async describe(topics: readonly string[], group?: string): Promise<PartitionOffsets[]> {
    const logs: PartitionOffsets[] = [];
    for (const topic of new Set(topics)) {
      const starts = await this.offsetsAt(topic, 'start');
      const ends = await this.offsetsAt(topic, 'end');
      logs.push(
        ...starts.map((start, partition) => ({ topic, partition, start, end: ends[partition] ?? 0 })),
      );
    }
    if (group === undefined) return logs;
    const committedAt = await onceSettled(this.clients, async () => {
      // A consumer never looks for its group's coordinator twice.
      const consumer = this.clients.consumer(group);
      return committedOffsets(consumer, logs).finally(() => discard(consumer));
    });
    return logs.map((log) =>
      committedAt(log) === undefined ? log : { ...log, committed: committedAt(log) },
    );
  }

  close(): void {
    this.#closed = true;
    if (this.#client) discard(this.#client);
  }

  async #metadata(client: Consumer, topic: string): Promise<ClusterMetadata> {
    try {
      const metadata = await client.metadata({ topics: [topic], forceUpdate: true });
      this.clients.discovered(metadata.brokers.values());
      return metadata;
    } catch (error) {
      if (unknownTopicIn(error) === undefined) throw error;
      const { brokers } = await client.metadata({ topics: [], forceUpdate: true });
      // A broker that has only just started knows of no brokers, and calls every topic unknown.
      if (brokers.size === 0 || (brokers.size > 1 && (await this.#isKnownTo([...brokers.values()], topic))))
        throw new Unavailable('The Kafka broker that answered is behind its cluster.');
      throw parts.missingTopics([topic]);
    }
  }

  async #isKnownTo(brokers: readonly Broker[], topic: string): Promise<boolean> {
    const answers = await Promise.allSettled(
      brokers.slice(0, OPINIONS).map((broker) => {
        const client = this.clients.consumer(undefined, { bootstrapBrokers: [broker], requestTimeout: 2000 });
        return client.metadata({ topics: [topic] }).finally(() => discard(client));
      }),
    );
    return answers.some(({ status }) => status === 'fulfilled');
  }

  #ask<Answer>(request: (client: Consumer) => Promise<Answer>): Promise<Answer> {
    return onceSettled(this.clients, async () => {
      if (this.#closed) throw new Unavailable('This Kafka client is closed.');
      const client = (this.#client ??= this.clients.consumer());
      try {
        return await request(client);
      } catch (error) {
        // An answer about one topic must not fail the requests about others.
        if (client === this.#client && !parts.isMissingTopic(error) && answersIn(error).length === 0) {
          this.#client = undefined;
          this.clients.askAnotherNext();
          discard(client);
        }
        throw error;
      }
    });
  }
}

export async function committedOffsets(
  consumer: Consumer,
  places: readonly parts.Place[],
): Promise<(place: parts.Place) => number | undefined> {
  if (places.length === 0) return () => undefined;
  const topics = [...new Set(places.map(({ topic }) => topic))].map((topic) => ({
    topic,
    partitions: places.filter((place) => place.topic === topic).map(({ partition }) => partition),
  }));
  const offsets = await consumer.listCommittedOffsets({ topics });
  return ({ topic, partition }) => {
    const offset = Number(offsets.get(topic)?.[partition] ?? -1);
    return offset < 0 ? undefined : offset;
  };
}
