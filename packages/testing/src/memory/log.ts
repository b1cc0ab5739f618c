import { EventEmitter } from 'node:events';
import { type IncomingRecord, type OutgoingRecord, QuadrilleError } from '@quadrille/core';
import { partitionForKey } from '@quadrille/core/internal/cluster';

export interface Partition {
  readonly topic: string;
  readonly partition: number;
  /** A record's offset is its index. */
  readonly records: IncomingRecord[];
  /** By consumer group. */
  readonly committed: Map<string, number>;
}

export interface Member {
  readonly group: string;
  readonly topics: readonly string[];
}

/** A record as a reader gets it. It shares no memory with the one that was sent. */
export function storedRecord(
  { key, value, headers }: OutgoingRecord,
  position: Pick<IncomingRecord, 'topic' | 'partition' | 'offset' | 'timestamp'>,
): IncomingRecord {
  return {
    ...position,
    key: key === null ? null : Buffer.from(key),
    value: value && Buffer.from(value),
    headers: Object.fromEntries(Object.entries(headers).map(([name, text]) => [name, Buffer.from(text)])),
  };
}

/** What a broker holds, in memory. It emits `change` after each write and each change of members. */
export class MemoryLog extends EventEmitter<{ change: [] }> {
  /** Every record, in the order of writing. */
  readonly history: IncomingRecord[] = [];
  readonly #topics = new Map<string, Partition[]>();
  readonly #members = new Set<Member>();
  readonly #now: () => number;

  constructor(now: () => number = Date.now) {
    super();
    this.setMaxListeners(0);
    this.#now = now;
  }

  /** Leaves a topic that exists as it is. */
  createTopic(topic: string, partitions: number): void {
    if (this.#topics.has(topic)) return;
    const empty = (partition: number): Partition => ({ topic, partition, records: [], committed: new Map() });
    this.#topics.set(
      topic,
      Array.from({ length: partitions }, (_, partition) => empty(partition)),
    );
    this.emit('change');
  }

  deleteTopic(topic: string): void {
    this.#topics.delete(topic);
    this.emit('change');
  }

  partitionsOf(topic: string): Partition[] {
    const partitions = this.#topics.get(topic);
    if (partitions) return partitions;
    throw new QuadrilleError('NOT_PROVISIONED', `There is no topic "${topic}". Create it first.`);
  }

  append(topic: string, records: readonly OutgoingRecord[], timestamp: number = this.#now()): void {
    const partitions = this.partitionsOf(topic);
    for (const outgoing of records) {
      const { key } = outgoing;
      const partition =
        key === null ? this.history.length % partitions.length : partitionForKey(key, partitions.length);
      const stored = partitions[partition]?.records ?? [];
      const record = storedRecord(outgoing, { topic, partition, offset: stored.length, timestamp });
      stored.push(record);
      this.history.push(record);
    }
    this.emit('change');
  }

  commit({ committed }: Partition, group: string, offset: number): void {
    committed.set(group, offset);
  }

  join(member: Member): void {
    this.#members.add(member);
    this.emit('change');
  }

  leave(member: Member): void {
    this.#members.delete(member);
    this.emit('change');
  }

  /** A topic's partitions are dealt out among the members of the group that subscribe to it. */
  assignmentOf(member: Member): Partition[] {
    return member.topics.flatMap((topic) => {
      const peers = [...this.#members].filter((m) => m.group === member.group && m.topics.includes(topic));
      const partitions = this.#topics.get(topic) ?? [];
      return partitions.filter(({ partition }) => peers[partition % peers.length] === member);
    });
  }
}
