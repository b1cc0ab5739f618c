import { setImmediate } from 'node:timers/promises';
import {
  type Broker,
  type Connection,
  ConnectionStatuses,
  FetchIsolationLevels,
  fetchV13,
  ResponseError,
} from '@platformatic/kafka';
import { Unavailable } from '@quadrille/core';
import { kafkaParts as parts } from '@quadrille/core/internal/cluster';
import type { Logger } from 'pino';
import { REQUEST_TIMEOUT_MS } from './clients.ts';
import { answersIn, translated } from './failures.ts';
import type { Logs, TopicLayout } from './logs.ts';
import { pageOf } from './page.ts';

const WAIT_MS = 4000;
const BYTES = { partition: 128 * 1024, answer: 512 * 1024 };
const OFFSET_OUT_OF_RANGE = 1;
/** A leader cut off from its cluster does not know that it is deposed, and just has nothing to give. */
const CHECK_LEADER_MS = 30_000;
const NO_SESSION = [0, -1] as const;

/** Fetches partitions until `signal` aborts, with one loop for each topic and leader. */
export class Fetcher<Place extends parts.Cursor> {
  readonly #logs: Logs;
  readonly #sink: parts.Sink<Place>;
  readonly #signal: AbortSignal;
  readonly #log: Logger;
  readonly #topicIds = new Map<Place, string>();

  constructor(logs: Logs, sink: parts.Sink<Place>, signal: AbortSignal, log: Logger) {
    this.#logs = logs;
    this.#sink = sink;
    this.#signal = signal;
    this.#log = log;
  }

  start(cursors: readonly Place[]): void {
    for (const topic of new Set(cursors.map((cursor) => cursor.topic)))
      void this.#follow(
        topic,
        cursors.filter((cursor) => cursor.topic === topic),
        0,
      );
  }

  /** Partitions that turn out to have different leaders part ways here, so that a dead broker holds up only its own. */
  async #follow(topic: string, cursors: readonly Place[], failures: number): Promise<void> {
    while (!this.#signal.aborted && cursors.some(({ finished }) => !finished)) {
      try {
        const layout = await this.#logs.layout(topic);
        this.#noteId(topic, layout, cursors);
        cursors = cursors.filter(({ finished }) => !finished);
        const leaderOf = (cursor?: Place): Broker | undefined =>
          cursor && layout.leaders[cursor.partition]?.broker;
        const leader = leaderOf(cursors[0]);
        const others = cursors.filter((cursor) => leaderOf(cursor) !== leader);
        cursors = cursors.filter((cursor) => leaderOf(cursor) === leader);
        if (others.length > 0) void this.#follow(topic, others, failures);
        if (!leader) throw new Unavailable(`A partition of ${JSON.stringify(topic)} has no leader.`);
        await this.#fetchFrom(leader, layout, cursors, () => (failures = 0));
      } catch (error) {
        if (this.#signal.aborted) return;
        for (const cursor of cursors) this.#sink.failed(cursor, translated(error, this.#logs.clients));
        await parts.pause(parts.retryDelayMs(failures++), this.#signal);
      }
    }
  }

  /** A topic that was deleted and created again has another id. The old position would step over its first records. */
  #noteId(topic: string, { id }: TopicLayout, cursors: readonly Place[]): void {
    this.#signal.throwIfAborted();
    for (const cursor of cursors) {
      if ((this.#topicIds.get(cursor) ?? id) !== id) this.#sink.failed(cursor, parts.missingTopics([topic]));
      this.#topicIds.set(cursor, id);
    }
  }

  /** Returns when its cursors are finished, or it is time to ask who leads them. */
  async #fetchFrom(
    leader: Broker,
    layout: TopicLayout,
    cursors: readonly Place[],
    onAnswer: () => void,
  ): Promise<void> {
    const done = new AbortController();
    this.#signal.addEventListener('abort', () => done.abort(), { signal: done.signal });
    try {
      const connection = await this.#logs.clients.connect(leader, WAIT_MS + REQUEST_TIMEOUT_MS, done.signal);
      let heardAt = performance.now();
      // The first fetch does not wait, so that the end of an outage is known at once.
      for (let left = cursors, waitMs = 0; left.length > 0; waitMs = WAIT_MS) {
        const asked = this.#sink.choose?.(left) ?? left;
        await this.#sink.prepare?.(asked);
        this.#signal.throwIfAborted();
        // A broker hangs up on any other request in the middle of a login.
        if (connection.status === ConnectionStatuses.REAUTHENTICATING) await connection.ready();
        const pages = await this.#fetch(connection, layout, asked, waitMs);
        this.#signal.throwIfAborted();
        if (waitMs === 0) for (const cursor of left) this.#sink.fetched(cursor);
        if (pages.length > 0) {
          await this.#sink.take(pages, this.#signal);
          heardAt = performance.now();
        } else if (performance.now() - heardAt > CHECK_LEADER_MS) return;
        onAnswer();
        // The work that it handed over gets its first statements out before the next request is made.
        await setImmediate();
        // Turned, so that under a backlog every partition has its turn.
        left = [...left.slice(1), ...left.slice(0, 1)].filter(({ finished }) => !finished);
      }
    } finally {
      done.abort();
    }
  }

  /** Below `Consumer.fetch`, which would deliver aborted records, and `consume`, which needs a group. */
  async #fetch(
    connection: Connection,
    { id, leaders }: TopicLayout,
    cursors: readonly Place[],
    waitMs: number,
  ): Promise<parts.CursorPage<Place>[]> {
    const partitions = cursors.map(({ partition, position }) => ({
      partition,
      fetchOffset: BigInt(position),
      currentLeaderEpoch: leaders[partition]?.epoch ?? -1,
      lastFetchedEpoch: -1,
      partitionMaxBytes: BYTES.partition,
    }));
    const { responses } = await fetchV13.api
      .async(
        connection,
        waitMs,
        1,
        BYTES.answer,
        FetchIsolationLevels.READ_COMMITTED,
        ...NO_SESSION,
        [{ topicId: id, partitions }],
        [],
        '',
      )
      .catch((error: unknown) => {
        const isGap =
          error instanceof ResponseError &&
          answersIn(error).every((answer) => answer === 'OFFSET_OUT_OF_RANGE');
        if (isGap) return error.response as fetchV13.FetchResponse;
        throw error;
      });
    const pages: parts.CursorPage<Place>[] = [];
    this.#signal.throwIfAborted();
    for (const fetched of responses[0]?.partitions ?? []) {
      const cursor = cursors.find(({ partition }) => partition === fetched.partitionIndex);
      if (!cursor) continue;
      if (fetched.errorCode === OFFSET_OUT_OF_RANGE) {
        await this.#restart(cursor);
        pages.push({ cursor, records: [], sizes: [], next: cursor.position, bytes: 0 });
        continue;
      }
      cursor.end = Number(fetched.lastStableOffset);
      if (fetched.records?.length) pages.push(pageOf(cursor, fetched));
    }
    return pages;
  }

  async #restart(cursor: Place): Promise<void> {
    const { topic, partition, position: offset } = cursor;
    const { start = 0, end = 0 } = (await this.#logs.describe([topic]))[partition] ?? {};
    this.#signal.throwIfAborted();
    await this.#sink.outOfRange?.(cursor, start, end);
    this.#signal.throwIfAborted();
    if (offset > 0) {
      const place = { topic, partition, offset, start };
      this.#log.warn(place, 'The partition no longer has the offset to read next; reading from its start');
    }
    cursor.restartAt(start);
  }
}
