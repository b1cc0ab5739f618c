/** A record on its way to a topic. Records with one key go to one partition, by murmur2. */
export interface OutgoingRecord {
  readonly key: string | Buffer | null;
  readonly value: Buffer | null;
  readonly headers: Readonly<Record<string, string | Buffer>>;
}

/** A record as it was stored, whoever wrote it. Nothing in it has been validated. */
export interface IncomingRecord {
  readonly topic: string;
  readonly partition: number;
  readonly offset: number;
  /** Milliseconds since the epoch. */
  readonly timestamp: number;
  readonly key: Buffer | null;
  readonly value: Buffer | null;
  /** Of a repeated header, the last value. */
  readonly headers: Readonly<Record<string, Buffer>>;
}

export interface Delivery {
  readonly record: IncomingRecord;
  /** True once the partition has gone to another member, which will be given the record again. */
  readonly revoked: boolean;
  /** The record is applied or parked, or was revoked. Deliveries may be settled in any order. */
  settle(): void;
}

export interface SubscribeOptions {
  readonly group: string;
  readonly topics: readonly string[];
  /** Gets each partition's records in order. It must return at once, and settle them later. */
  readonly onDeliveries: (deliveries: readonly Delivery[]) => void;
  /** Fetching pauses while this many deliveries are unsettled. Default 5,000; also capped at 32 MiB. */
  readonly maxUnsettled?: number;
  readonly watcher?: PositionWatcher;
}

export interface Place {
  readonly topic: string;
  readonly partition: number;
}

/** The offset to be read next is not in the log, which now runs from `start` up to `end`. */
export interface Gap extends Place {
  readonly offset: number;
  readonly start: number;
  readonly end: number;
}

/** Learns where a member stands in each log. Reading waits for each promise, and asks again if it rejects. */
export interface PositionWatcher {
  /** The member is about to read partitions that are new to it. */
  onTaken(partitions: readonly PartitionOffsets[]): Promise<void>;
  /** Reading is about to go on from the log's start. */
  onGap(gap: Gap): Promise<void>;
  onCommitted(offsets: readonly (Place & { readonly offset: number })[]): void;
}

/**
 * Membership of a consumer group. It starts from the group's committed offsets, or the beginning,
 * commits an offset only when every delivery before it is settled, and outlives any outage.
 */
export interface Subscription {
  /** Why records are not flowing, in words for an operator, or undefined when all is well. */
  problem(): string | undefined;
  /** Records not yet settled, by topic, over the partitions that this member owns. */
  lag(): ReadonlyMap<string, number>;
  /** Delivers nothing more, but keeps the partitions so that work in hand can settle. */
  pause(): void;
  /** Commits what is settled and leaves the group. Returns promptly, even with the broker down. */
  close(): Promise<void>;
}

export interface ReadOptions {
  readonly topics: readonly string[];
  /** Only this partition of each topic. */
  readonly partition?: number;
  /** Only the partition that this key hashes to, and only records with this key. */
  readonly key?: string;
  /** Default: the beginning. A function gives each partition's first offset, or undefined for its beginning. */
  readonly from?:
    | 'end'
    | { readonly timestamp: number }
    | ((topic: string, partition: number) => number | undefined);
  /** Keep waiting for new records. By default reading stops at the offsets that were last when it began. */
  readonly follow?: boolean;
  /**
   * Works through a backlog roughly by time, across partitions, so that records which were written
   * together are read together. By default each partition has its turn, however far ahead it is.
   */
  readonly byTime?: boolean;
  /** Ends the iteration without an error. */
  readonly signal?: AbortSignal;
}

export interface PartitionOffsets extends Place {
  readonly start: number;
  /** The offset that the next record will get. */
  readonly end: number;
  /** The next offset that the group will read, if a group was named and has committed one. */
  readonly committed?: number;
}

/** All that Quadrille needs of a log. Creating one connects to nothing. */
export interface Transport {
  /**
   * Resolves once every in-sync replica has every record, in the order given. After a rejection some may
   * have been written; the caller sends them again, and receivers deduplicate.
   */
  send(topic: string, records: readonly OutgoingRecord[]): Promise<void>;
  subscribe(options: SubscribeOptions): Subscription;
  /** Reads without moving any group's offsets, in batches of one partition, at the caller's pace. */
  read(options: ReadOptions): AsyncIterable<readonly IncomingRecord[]>;
  offsets(topics: readonly string[], group?: string): Promise<PartitionOffsets[]>;
  close(): Promise<void>;
}
