import { messageOf, Unavailable } from '../../errors.ts';
import type { OutgoingRecord } from '../../transport/transport.ts';
import { Code, codeOf, groupBy } from '../client/api.ts';
import type { Brokers, TopicLayout } from '../client/brokers.ts';
import { errorForCode } from '../client/kafkajs.ts';
import { onceSettled } from '../client/retry.ts';
import type { Address } from '../client/sockets.ts';
import { encodeRecord } from '../protocol/encode-batch.ts';
import { produceExchange } from '../protocol/produce.ts';
import { neverAccepted, PartitionQueue, type Sender } from './partition-queue.ts';
import { partitionForKey } from './partitioner.ts';

/** How soon added partitions come into use. */
const LAYOUT_MAX_AGE_MS = 60_000;
/** A broker answers a far larger request by hanging up, which would pass for an outage. */
const MAX_RECORD_BYTES = 32 * 1024 * 1024;

type Leaders = TopicLayout['leaders'];

interface Send extends Sender {
  readonly records: readonly { readonly key: OutgoingRecord['key']; readonly encoded: Buffer }[];
}

/**
 * Writes one topic, in requests of its own, so that no other topic fails with it.
 * A partition has one batch in flight, which keeps its order; sends that arrive meanwhile go
 * together in the next, and a lone send goes at once.
 */
export class TopicProducer {
  readonly #brokers: Brokers;
  readonly #topic: string;
  #waiting: Send[] = [];
  #draining = false;
  #layout: { readonly leaders: Leaders; readonly expiresAt: number } | undefined;
  #keyless = Math.floor(Math.random() * 1024);

  constructor(brokers: Brokers, topic: string) {
    this.#brokers = brokers;
    this.#topic = topic;
  }

  send(records: readonly OutgoingRecord[]): Promise<void> {
    return new Promise((resolve, reject) => {
      if (records.length === 0) return resolve();
      const encoded = records.map((record) => ({ key: record.key, encoded: encodeRecord(record) }));
      const huge = encoded.find((record) => record.encoded.length > MAX_RECORD_BYTES);
      if (huge) return reject(neverAccepted(this.#topic, huge.encoded, 'it is larger than 32 MiB'));
      this.#waiting.push({ records: encoded, resolve, reject });
      if (!this.#draining) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    this.#draining = true;
    while (this.#waiting.length > 0) {
      const sends = this.#waiting.splice(0);
      try {
        const queues = this.#enqueue(sends, (await this.#leaders()).length);
        await onceSettled(() => this.#flush(queues));
        for (const send of sends) send.resolve();
      } catch (error) {
        const failure = codeOf(error) === undefined ? error : this.#unavailable(error);
        // Those behind fail too: they must not overtake, nor each wait out a timeout of its own.
        for (const send of [...sends, ...this.#waiting.splice(0)]) send.reject(failure);
      }
    }
    this.#draining = false;
  }

  #enqueue(sends: readonly Send[], partitions: number): PartitionQueue[] {
    const queues = new Map<number, PartitionQueue>();
    for (const send of sends) {
      const forKeyless = this.#keyless++ % partitions;
      for (const { key, encoded } of send.records) {
        const partition = key === null ? forKeyless : partitionForKey(key, partitions);
        let queue = queues.get(partition);
        if (!queue) queues.set(partition, (queue = new PartitionQueue(this.#topic, partition)));
        queue.add(encoded, send);
      }
    }
    return [...queues.values()];
  }

  async #flush(queues: readonly PartitionQueue[]): Promise<void> {
    const leaders = await this.#leaders();
    const byLeader = groupBy(unwritten(queues), ({ partition }) => leaders[partition]);
    const results = await Promise.allSettled([...byLeader].map(([leader, led]) => this.#write(leader, led)));
    const failed = results.find((result) => result.status === 'rejected');
    if (!failed) return;
    this.#layout = undefined;
    this.#brokers.askAnotherNext();
    throw failed.reason;
  }

  async #write(leader: Address | undefined, queues: readonly PartitionQueue[]): Promise<void> {
    if (!leader) throw errorForCode(Code.leaderNotAvailable);
    for (let left = queues; left.length > 0; left = unwritten(left)) {
      const batches = left.map((queue) => ({ partition: queue.partition, batch: queue.nextBatch() }));
      const { errorCodes } = await this.#brokers
        .pool(leader, 'writes')
        .lend((connection) => connection.exchange(() => produceExchange(this.#topic, batches)));
      const errors = left.map((queue) => queue.answered(errorCodes.get(queue.partition) ?? Code.notLeader));
      const error = errors.find((found) => found !== undefined);
      if (error) throw error;
    }
  }

  async #leaders(): Promise<Leaders> {
    if (this.#layout && performance.now() < this.#layout.expiresAt) return this.#layout.leaders;
    const { topics } = await this.#brokers.require([this.#topic]);
    const leaders = topics.get(this.#topic)?.leaders ?? [];
    this.#layout = { leaders, expiresAt: performance.now() + LAYOUT_MAX_AGE_MS };
    return leaders;
  }

  #unavailable(cause: unknown): Unavailable {
    return new Unavailable(
      `Kafka cannot write to the topic ${JSON.stringify(this.#topic)}: ${messageOf(cause)}`,
      { cause },
    );
  }
}

function unwritten(queues: readonly PartitionQueue[]): PartitionQueue[] {
  return queues.filter((queue) => !queue.isEmpty);
}
