import { randomUUID } from 'node:crypto';
import type { Cluster, EventType, IncomingRecord, OutgoingRecord } from '@quadrille/core';
import {
  kafkaTransport,
  type SchemaRegistry,
  schemaRegistry,
  type Transport,
} from '@quadrille/core/internal/cluster';
import {
  readEnvelope,
  readEvent,
  toHeaders,
  UnreadableRecord,
  writeEvent,
} from '@quadrille/core/internal/wire';
import type { Logger } from 'pino';

/** An event as it was read back from Kafka. */
export interface SeenEvent<Data = unknown> {
  readonly id: string;
  readonly type: string;
  readonly sagaId: string;
  readonly data: Data;
  readonly headers: Readonly<Record<string, string>>;
}

export type Headers = Readonly<Record<string, string | undefined>>;

/** Writes and reads a sandbox's topics as an outsider would, by their names without the prefix. */
export class Topics {
  readonly #transport: Transport;
  readonly #registry: SchemaRegistry;
  readonly #topicFor: (name: string) => string;

  constructor({ kafka, registry, topicFor }: Required<Cluster>, log: Logger) {
    this.#transport = kafkaTransport(kafka, log);
    this.#registry = schemaRegistry(registry);
    this.#topicFor = topicFor;
  }

  async recordOf(event: EventType, key: string, data: unknown, overrides: Headers): Promise<OutgoingRecord> {
    const payload = await writeEvent(this.#registry, this.#topicFor(event.name), event, data);
    const standard = toHeaders({ id: randomUUID(), type: event.name, source: 'sandbox', time: Date.now() });
    const headers = Object.entries({ ...standard, ...overrides }).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, value] as const],
    );
    return { key, value: payload, headers: Object.fromEntries(headers) };
  }

  send(name: string, records: readonly OutgoingRecord[]): Promise<void> {
    return this.#transport.send(this.#topicFor(name), records);
  }

  /** Topics have no order among themselves, so each partition's own order is merged by time. */
  async read(names: readonly string[], key?: string): Promise<IncomingRecord[]> {
    if (names.length === 0) return [];
    const latest = new Map<string, number>();
    const timed: { record: IncomingRecord; time: number }[] = [];
    for await (const batch of this.#transport.read({ topics: names.map(this.#topicFor), key })) {
      for (const record of batch) {
        const partition = `${record.topic}/${record.partition}`;
        const time = Math.max(record.timestamp, latest.get(partition) ?? 0);
        latest.set(partition, time);
        timed.push({ record, time });
      }
    }
    return timed.sort((a, b) => a.time - b.time).map(({ record }) => record);
  }

  /** Leaves out records that are not events, such as those a test sent to be refused. */
  async events<Data>(types: readonly EventType<Data>[], key?: string): Promise<SeenEvent<Data>[]> {
    const byTopic = new Map(types.map((type) => [this.#topicFor(type.name), type]));
    const seen: SeenEvent<Data>[] = [];
    for (const record of await this.read(
      types.map(({ name }) => name),
      key,
    )) {
      const type = byTopic.get(record.topic);
      if (!type) continue;
      const { id, sagaId } = readEnvelope(record, type.name);
      if (sagaId === null) continue;
      try {
        const data = await readEvent(this.#registry, type, record.value);
        const headers = Object.fromEntries(
          Object.entries(record.headers).map(([name, value]) => [name, String(value)]),
        );
        seen.push({ id, type: type.name, sagaId, data, headers });
      } catch (error) {
        if (!(error instanceof UnreadableRecord)) throw error;
      }
    }
    return seen;
  }

  close(): Promise<void> {
    return this.#transport.close();
  }
}
