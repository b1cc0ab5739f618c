import { Unavailable } from '../errors.ts';
import type { IncomingRecord, PartitionOffsets, Place, Transport } from '../transport/transport.ts';

/** Offsets are stored a moment after their records are handled, so a younger record may only seem unread. */
const LEAST_PATIENCE_MS = 5000;
const READ_TIMEOUT_MS = 10_000;

/** What a reader has yet to read. */
export interface Unread {
  readonly records: number;
  /** When a record was written that it should have read by now. Undefined while it keeps up. */
  readonly lateSince?: number;
  /** Always false while it keeps up. */
  includes(record: Place & { readonly offset: number }): boolean;
}

/** Tells a reader that is down or behind from one that is only busy, by the age of what it has left unread. */
export class Backlog {
  readonly #transport: Transport;
  readonly #patienceMs: number;
  /** Where the logs ended at recent looks, oldest first. A reader that has passed the first needs no fetch. */
  readonly #looks: { time: number; ends: ReadonlyMap<string, number> }[] = [];
  /** Logs whose unread offsets hold no record, as when a transaction's marker comes last, and where they ended. */
  readonly #blank = new Map<string, number>();

  constructor(transport: Transport, patienceMs = 0) {
    this.#transport = transport;
    this.#patienceMs = Math.max(patienceMs, LEAST_PATIENCE_MS);
  }

  /** `committed` is the next offset that the reader will read. */
  async measure(partitions: readonly PartitionOffsets[]): Promise<Unread> {
    const lateSince = await this.#lateSince(partitions);
    const next = new Map(partitions.map((log) => [nameOf(log), this.#nextIn(log)]));
    return {
      records: partitions.reduce((sum, log) => sum + Math.max(0, log.end - this.#nextIn(log)), 0),
      lateSince,
      includes: (record) =>
        lateSince !== undefined && record.offset >= (next.get(nameOf(record)) ?? Infinity),
    };
  }

  async #lateSince(partitions: readonly PartitionOffsets[]): Promise<number | undefined> {
    const now = Date.now();
    const dueAt = now - this.#patienceMs;
    this.#looks.push({ time: now, ends: new Map(partitions.map((log) => [nameOf(log), log.end])) });
    while ((this.#looks[1]?.time ?? now) <= dueAt) this.#looks.shift();
    const [look] = this.#looks;
    for (const log of partitions) {
      const endThen = look?.ends.get(nameOf(log));
      if (this.#nextIn(log) >= Math.min(endThen ?? log.end, log.end)) continue;
      const record = await this.#firstUnread(log);
      if (!record) this.#blank.set(nameOf(log), log.end);
      // A producer's clock may be ahead, but a record is no younger than the look that saw it.
      const seenAt = look && record && record.offset < (endThen ?? 0) ? look.time : now;
      const since = Math.min(record?.timestamp ?? now, seenAt);
      if (since <= dueAt) return since;
    }
    return undefined;
  }

  #nextIn(log: PartitionOffsets): number {
    return this.#blank.get(nameOf(log)) === log.end ? log.end : Math.max(log.start, log.committed ?? 0);
  }

  async #firstUnread(log: PartitionOffsets): Promise<IncomingRecord | undefined> {
    const { topic, partition, committed } = log;
    const signal = AbortSignal.timeout(READ_TIMEOUT_MS);
    const batches = this.#transport.read({ topics: [topic], partition, from: () => committed, signal });
    for await (const [record] of batches) if (record) return record;
    if (signal.aborted) throw new Unavailable(`Kafka does not answer for the topic "${topic}".`);
    return undefined;
  }
}

function nameOf({ topic, partition }: Place): string {
  return `${topic} ${partition}`;
}
