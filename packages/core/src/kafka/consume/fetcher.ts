import { setImmediate } from 'node:timers/promises';
import type { Logger } from 'pino';
import { Code, nameOf, type TopicPartition } from '../client/api.ts';
import { type Brokers, type Layout, missingTopics } from '../client/brokers.ts';
import { type Connection, REQUEST_TIMEOUT_MS } from '../client/connection.ts';
import { errorForCode } from '../client/kafkajs.ts';
import { offsetsAt } from '../client/offsets.ts';
import { pause } from '../../timing.ts';
import { retryDelayMs } from '../client/retry.ts';
import { type Address, addressText } from '../client/sockets.ts';
import { decodeBatches, type Page } from '../protocol/decode-batches.ts';
import { type Fetched, fetchExchange } from '../protocol/fetch.ts';

/** Compressed batches past this much wait for the next fetch. */
const DECODED_BYTES = 4 * 1024 * 1024;

/** A record ends the wait at once. A partition that comes back after failing has to sit it out. */
const WAIT_MS = { healthy: 4000, troubled: 500 };

/** A leader cut off from its cluster does not know that it is deposed, and just has nothing to give. */
const CHECK_LEADER_MS = 30_000;

/** A reader's place in a partition. */
export interface Cursor extends TopicPartition {
  /** The next offset to fetch. The sink moves it. */
  readonly position: number;
  /** The end of the partition when it was last fetched. */
  end: number;
  /** Nothing more is wanted of it. */
  readonly finished: boolean;
  /** The log no longer has `position`, and begins at this offset. */
  restartAt(offset: number): void;
}

export interface CursorPage<Place> extends Page {
  readonly cursor: Place;
}

export interface Sink<Place> {
  /** Which of a broker's cursors to fetch next, and in what order. Default: all. */
  choose?(cursors: readonly Place[]): readonly Place[];
  /** Comes before each fetch of these cursors, which waits if it returns a promise. */
  prepare?(cursors: readonly Place[]): Promise<void> | undefined;
  /** The log does not have the cursor's position. Once this resolves, the cursor restarts at `start`. */
  outOfRange?(cursor: Place, start: number, end: number): Promise<void>;
  /** Takes the records and moves the cursors. That broker is not asked for more until it resolves. */
  take(pages: readonly CursorPage<Place>[], signal: AbortSignal): Promise<void>;
  /** The partition could not be fetched. It will be tried again. */
  failed(cursor: Place, error: unknown): void;
  fetched(cursor: Place): void;
}

/** The partitions that one broker leads, the longest unserved first. */
interface Lane<Place> {
  readonly leader: string;
  checkedAt: number;
  readonly connection: Connection;
  readonly cursors: Set<Place>;
}

/**
 * Fetches partitions from their leaders until it is stopped, with one loop for each broker. A
 * partition that fails steps out of its loop, so that the others go on, and is placed again later.
 */
export class Fetcher<Place extends Cursor> {
  readonly #brokers: Brokers;
  readonly #sink: Sink<Place>;
  readonly #log: Logger;
  readonly #stop = new AbortController();
  readonly #lanes = new Map<string, Lane<Place>>();
  readonly #unplaced: Set<Place>;
  readonly #failing = new Set<Place>();
  #placing = false;
  #failures = 0;

  constructor(brokers: Brokers, cursors: Iterable<Place>, sink: Sink<Place>, log: Logger) {
    this.#brokers = brokers;
    this.#sink = sink;
    this.#log = log;
    this.#unplaced = new Set(cursors);
    void this.#placeAll();
  }

  /** Takes effect at once: the sink is not called again, and no cursor moves. */
  stop(): void {
    this.#stop.abort();
    for (const { connection } of this.#lanes.values()) connection.close();
  }

  get #stopped(): boolean {
    return this.#stop.signal.aborted;
  }

  async #placeAll(): Promise<void> {
    this.#placing = true;
    while (this.#unplaced.size > 0 && !this.#stopped) {
      if (this.#failing.size > 0) await pause(retryDelayMs(this.#failures++), this.#stop.signal);
      if (this.#stopped) return;
      const cursors = [...this.#unplaced];
      try {
        const layout = await this.#brokers.layout(cursors.map(({ topic }) => topic));
        if (!this.#stopped) for (const cursor of cursors) this.#place(cursor, layout);
      } catch (error) {
        for (const cursor of cursors) if (this.#unplaced.has(cursor)) this.#fail(cursor, error);
      }
    }
    this.#placing = false;
  }

  #place(cursor: Place, { topics, missing, refused }: Layout): void {
    const leader = topics.get(cursor.topic)?.leaders[cursor.partition];
    if (leader) {
      this.#laneTo(leader).cursors.add(cursor);
      this.#unplaced.delete(cursor);
    } else if (missing.includes(cursor.topic)) this.#fail(cursor, missingTopics(missing));
    else this.#fail(cursor, refused.get(cursor.topic) ?? partitionError(cursor, Code.leaderNotAvailable));
  }

  #laneTo(leader: Address): Lane<Place> {
    const key = addressText(leader);
    let lane = this.#lanes.get(key);
    if (!lane) {
      const connection = this.#brokers.dedicated(leader);
      lane = { leader: key, checkedAt: performance.now(), connection, cursors: new Set() };
      this.#lanes.set(key, lane);
      void this.#run(lane);
    }
    return lane;
  }

  async #run(lane: Lane<Place>): Promise<void> {
    // Lets the rest of this round's partitions join the first request.
    await Promise.resolve();
    try {
      while (lane.cursors.size > 0 && !this.#stopped) {
        await this.#fetch(lane);
        // The work that it handed over gets its first statements out before the next request is made.
        await setImmediate();
        if (this.#failing.size === 0) this.#failures = 0;
      }
    } catch (error) {
      for (const cursor of lane.cursors) this.#fail(cursor, error);
    }
    this.#lanes.delete(lane.leader);
    lane.connection.close();
  }

  async #fetch(lane: Lane<Place>): Promise<void> {
    const { connection, cursors } = lane;
    const asked = this.#sink.choose?.([...cursors]) ?? [...cursors];
    const preparing = this.#sink.prepare?.(asked);
    if (preparing) await preparing;
    if (this.#stopped) return;
    const waitMs = this.#failing.size > 0 ? WAIT_MS.troubled : WAIT_MS.healthy;
    const { partitions } = await connection.exchange(
      () => fetchExchange(asked, waitMs),
      waitMs + REQUEST_TIMEOUT_MS,
    );
    const pages: CursorPage<Place>[] = [];
    let budget = DECODED_BYTES;
    for (const [index, fetched] of partitions.entries()) {
      const cursor = cursorFor(fetched, asked, index);
      if (!cursor || this.#stopped || budget <= 0) continue;
      try {
        if (fetched.errorCode === Code.offsetOutOfRange) {
          await this.#requireLeader(lane, [cursor]);
          await this.#restart(cursor);
          pages.push({ cursor, records: [], sizes: [], next: cursor.position, bytes: 0 });
          continue;
        }
        if (fetched.errorCode !== Code.none) throw partitionError(cursor, fetched.errorCode);
        cursor.end = fetched.stableOffset;
        if (fetched.batches.length > 0) {
          const page = await decodeBatches(fetched, cursor.position, budget);
          if (page.next === cursor.position) continue;
          budget -= page.bytes;
          pages.push({ ...page, cursor });
        } else if (cursor.position >= cursor.end) this.#recover(cursor);
      } catch (error) {
        cursors.delete(cursor);
        this.#fail(cursor, error);
      }
    }
    if (this.#stopped) return;
    if (pages.length === 0) {
      if (performance.now() - lane.checkedAt > CHECK_LEADER_MS) await this.#requireLeader(lane, asked);
      return;
    }
    for (const { cursor } of pages) this.#recover(cursor);
    await this.#sink.take(pages, this.#stop.signal);
    // To the back, so that under a backlog every partition has its turn.
    for (const { cursor } of pages) {
      cursors.delete(cursor);
      if (!cursor.finished) cursors.add(cursor);
    }
  }

  /** Throws if most brokers say that one of these partitions has another leader. */
  async #requireLeader(lane: Lane<Place>, cursors: readonly Place[]): Promise<void> {
    lane.checkedAt = performance.now();
    const opinions = await this.#brokers.opinions(cursors.map(({ topic }) => topic));
    for (const cursor of cursors) {
      const against = opinions.filter(({ topics }) => {
        const leader = topics.get(cursor.topic)?.leaders[cursor.partition];
        return leader !== undefined && addressText(leader) !== lane.leader;
      });
      if (against.length * 2 <= opinions.length) continue;
      this.#brokers.askAnotherNext();
      throw partitionError(cursor, Code.notLeader);
    }
  }

  /** Retention or a new topic of the same name took the position away. The end would skip records. */
  async #restart(cursor: Place): Promise<void> {
    const layout = await this.#brokers.require([cursor.topic]);
    const start = (await offsetsAt(this.#brokers, layout, [cursor], 'start'))(cursor);
    const end = (await offsetsAt(this.#brokers, layout, [cursor], 'end'))(cursor);
    if (this.#stopped) return;
    await this.#sink.outOfRange?.(cursor, start, end);
    if (this.#stopped) return;
    if (cursor.position > 0) {
      const place = { topic: cursor.topic, partition: cursor.partition, offset: cursor.position, start };
      this.#log.warn(place, 'The partition no longer has the offset to read next; reading from its start');
    }
    cursor.restartAt(start);
  }

  #fail(cursor: Place, error: unknown): void {
    if (this.#stopped) return;
    this.#failing.add(cursor);
    this.#unplaced.add(cursor);
    this.#sink.failed(cursor, error);
    if (!this.#placing) void this.#placeAll();
  }

  #recover(cursor: Place): void {
    if (!this.#stopped && this.#failing.delete(cursor)) this.#sink.fetched(cursor);
  }
}

/** Brokers answer in the order asked, but do not promise to. */
function cursorFor<Place extends Cursor>(
  fetched: Fetched,
  asked: readonly Place[],
  index: number,
): Place | undefined {
  const matches = (cursor: Place | undefined): boolean =>
    cursor?.partition === fetched.partition && cursor.topic === fetched.topic;
  return matches(asked[index]) ? asked[index] : asked.find(matches);
}

function partitionError(partition: TopicPartition, code: number): Error {
  return new Error(`Kafka cannot serve ${nameOf(partition)}: ${errorForCode(code).message}`);
}
