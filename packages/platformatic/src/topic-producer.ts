import {
  type MessageToProduce,
  ProduceAcks,
  type Producer,
  type ProduceResult,
  type produceV11,
  ResponseError,
} from '@platformatic/kafka';
import { type OutgoingRecord, QuadrilleError, Unavailable } from '@quadrille/core';
import { kafkaParts as parts } from '@quadrille/core/internal/cluster';
import { discard } from './clients.ts';
import { answersIn, causesOf, onceSettled, unknownTopicIn } from './failures.ts';
import type { Logs } from './logs.ts';

/** Well under a broker's default limit of 1 MiB for a batch. */
const REQUEST_BYTES = 256 * 1024;
/** A broker answers a far larger request by hanging up, which would pass for an outage. */
const MAX_RECORD_BYTES = 32 * 1024 * 1024;

const REFUSALS: Readonly<Record<string, string>> = {
  MESSAGE_TOO_LARGE: "it is larger than the topic's max.message.bytes",
  RECORD_LIST_TOO_LARGE: "it is larger than the topic's segment.bytes",
  INVALID_RECORD: 'the broker finds it invalid; a compacted topic needs a key',
};

interface Sender {
  resolve(): void;
  reject(error: unknown): void;
}

interface Entry extends MessageToProduce<Buffer, Buffer, Buffer, Buffer> {
  readonly size: number;
  readonly sender: Sender;
}

/** Writes one topic, with one request in flight, which keeps its order. Sends that arrive meanwhile go together. */
export class TopicProducer {
  readonly #logs: Logs;
  readonly #topic: string;
  readonly #closed: AbortSignal;
  readonly #names = new Map<string, Buffer>();
  #producer: Producer | undefined;
  #waiting: Entry[] = [];
  #unwritten: Entry[] = [];
  #maxRecords = Infinity;
  #draining = false;
  #keyless = 0;

  constructor(logs: Logs, topic: string, closed: AbortSignal) {
    this.#logs = logs;
    this.#topic = topic;
    this.#closed = closed;
    closed.addEventListener('abort', () => this.#discard());
  }

  send(records: readonly OutgoingRecord[]): Promise<void> {
    return new Promise((resolve, reject) => {
      if (records.length === 0) return resolve();
      const sender = { resolve, reject };
      const entries = records.map((record) => this.#entryOf(record, sender));
      const huge = entries.find(({ size }) => size > MAX_RECORD_BYTES);
      if (huge) return reject(neverAccepted(huge, 'it is larger than 32 MiB'));
      for (const entry of entries) this.#waiting.push(entry);
      if (!this.#draining) void this.#drain();
    });
  }

  #entryOf({ key, value, headers }: OutgoingRecord, sender: Sender): Entry {
    const encoded = new Map<Buffer, Buffer>();
    const keyBytes = key === null ? undefined : bytesOf(key);
    let size = (keyBytes?.length ?? 0) + (value?.length ?? 0);
    for (const [name, header] of Object.entries(headers)) {
      let nameBytes = this.#names.get(name);
      if (!nameBytes) nameBytes = Buffer.from(name);
      if (this.#names.size < 64) this.#names.set(name, nameBytes);
      encoded.set(nameBytes, bytesOf(header));
      size += name.length + header.length;
    }
    const topic = this.#topic;
    return { topic, partition: 0, key: keyBytes, value: value ?? undefined, headers: encoded, size, sender };
  }

  async #drain(): Promise<void> {
    this.#draining = true;
    while (this.#waiting.length > 0) {
      this.#unwritten = this.#waiting.splice(0);
      const senders = new Set(this.#unwritten.map(({ sender }) => sender));
      try {
        await onceSettled(this.#logs.clients, () => this.#flush());
        for (const sender of senders) sender.resolve();
      } catch (error) {
        // Those behind fail too: they must not overtake, nor each wait out a timeout of its own.
        for (const { sender } of this.#waiting.splice(0)) senders.add(sender);
        for (const sender of senders) sender.reject(error);
      }
    }
    this.#draining = false;
  }

  async #flush(): Promise<void> {
    if (this.#closed.aborted) throw new Unavailable('This Kafka client is closed.');
    const producer = (this.#producer ??= this.#logs.clients.producer());
    try {
      const { topics } = await producer.metadata({ topics: [this.#topic] });
      const count = topics.get(this.#topic)?.partitionsCount ?? 1;
      const forKeyless = this.#keyless++ % count;
      for (const entry of this.#unwritten)
        entry.partition = entry.key ? parts.partitionForKey(entry.key, count) : forKeyless;
      while (this.#unwritten.length > 0) await this.#write(producer, this.#nextRequest());
    } catch (error) {
      this.#discard();
      this.#logs.clients.askAnotherNext();
      // This throws if the topic is really missing.
      if (unknownTopicIn(error) !== undefined) await this.#logs.layout(this.#topic);
      throw error;
    }
  }

  #discard(): void {
    if (this.#producer) discard(this.#producer);
    this.#producer = undefined;
  }

  #nextRequest(): Entry[] {
    let bytes = 0;
    const over = this.#unwritten.findIndex(({ size }) => (bytes += size) > REQUEST_BYTES);
    return this.#unwritten.splice(0, Math.min(over < 0 ? Infinity : Math.max(over, 1), this.#maxRecords));
  }

  async #write(producer: Producer, messages: Entry[]): Promise<void> {
    try {
      await producer.send({ messages, acks: ProduceAcks.ALL });
    } catch (error) {
      const written = partitionsWritten(error);
      const left = messages.filter(({ partition }) => !written.has(partition));
      this.#unwritten = [...left, ...this.#unwritten];
      const refusal = answersIn(error).flatMap((answer) => REFUSALS[answer] ?? [])[0];
      const [first] = left;
      if (refusal === undefined || !first) throw error;
      // The broker refuses a batch as a whole. Halving finds the topic's limit, or the one bad record.
      if (left.length > 1) return void (this.#maxRecords = Math.ceil(left.length / 2));
      first.sender.reject(neverAccepted(first, refusal));
      this.#unwritten = this.#unwritten.filter(({ sender }) => sender !== first.sender);
      this.#maxRecords = Infinity;
    }
  }
}

function partitionsWritten(error: unknown): Set<number | undefined> {
  const { produced } = error as { produced?: ProduceResult };
  const partly = causesOf(error)
    .flatMap((cause) =>
      cause instanceof ResponseError ? ((cause.response as produceV11.ProduceResponse).responses ?? []) : [],
    )
    .flatMap(({ partitionResponses }) => partitionResponses.filter(({ errorCode }) => errorCode === 0));
  return new Set([
    ...(produced?.offsets ?? []).map(({ partition }) => partition),
    ...partly.map(({ index }) => index),
  ]);
}

function bytesOf(text: string | Buffer): Buffer {
  return typeof text === 'string' ? Buffer.from(text) : text;
}

function neverAccepted({ size, topic }: Entry, reason: string): QuadrilleError {
  return new QuadrilleError(
    'INVALID_EVENT',
    `Kafka will never accept a record of ${size} bytes for the topic ${JSON.stringify(topic)}: ${reason}.`,
  );
}
