import { setMaxListeners } from 'node:events';
import type { Consumer } from '@platformatic/kafka';
import { messageOf } from '@quadrille/core/internal/text';
import { kafkaParts as parts } from '@quadrille/core/internal/cluster';
import type { Logger } from 'pino';
import { Fetcher } from './fetcher.ts';
import { committedOffsets, type Logs } from './logs.ts';

interface Generation {
  readonly id: number;
  readonly memberId: string | null;
}

/** The partitions that a member holds: fetching them, and committing. */
export class Holdings {
  readonly handover: parts.Handover;
  partitions: parts.OwnedPartition[] = [];
  readonly #watcher: parts.SubscribeOptions['watcher'];
  readonly #logs: Logs;
  readonly #stalls: parts.Stalls;
  readonly #log: Logger;
  #generation: Generation | undefined;
  #fetching: AbortController | undefined;

  constructor(options: parts.SubscribeOptions, logs: Logs, stalls: parts.Stalls, log: Logger) {
    this.handover = new parts.Handover(options);
    this.#watcher = options.watcher;
    this.#logs = logs;
    this.#stalls = stalls;
    this.#log = log;
  }

  /** Whether what it holds was given to it in the consumer's present generation. */
  isOf(consumer: Consumer | undefined): consumer is Consumer {
    const generation = this.#generation;
    return (
      !!consumer &&
      !consumer.closed &&
      generation?.id === consumer.generationId &&
      generation.memberId === consumer.memberId
    );
  }

  /** Work in hand goes on in the partitions that stay, unless another member may have had them meanwhile. */
  async adopt(consumer: Consumer, assigned: readonly parts.Place[]): Promise<boolean> {
    const { generationId: id, memberId } = consumer;
    const unbroken = this.#generation?.memberId === memberId && id - this.#generation.id <= 1;
    this.stopFetching();
    this.#keep((owned) => unbroken && assigned.some((place) => isSame(place, owned)));
    const committedAt = await committedOffsets(consumer, assigned);
    if (consumer.closed || consumer.generationId !== id) return false;
    for (const place of assigned) {
      if (this.partitions.some((owned) => isSame(place, owned))) continue;
      this.partitions.push(
        new parts.OwnedPartition(place, committedAt(place), (size) => this.handover.release(size)),
      );
    }
    this.#generation = { id, memberId };
    return true;
  }

  revokeAll(): void {
    this.stopFetching();
    this.#keep(() => false);
    this.#generation = undefined;
  }

  startFetching(): void {
    const sink: parts.Sink<parts.OwnedPartition> = {
      prepare: (partitions) =>
        partitions.some(({ found }) => found) ? this.#introduce(partitions) : undefined,
      outOfRange: async ({ topic, partition, position: offset }, start, end) =>
        this.#watcher?.onGap({ topic, partition, offset, start, end }),
      take: (pages, signal) => this.handover.take(pages, signal),
      failed: (partition, error) => {
        if (parts.isMissingTopic(error)) partition.startAfresh();
        this.#stalls.report(partition, messageOf(error));
      },
      fetched: (partition) => this.#stalls.clear(partition),
    };
    this.stopFetching();
    this.#fetching = new AbortController();
    setMaxListeners(0, this.#fetching.signal);
    new Fetcher(this.#logs, sink, this.#fetching.signal, this.#log).start(this.partitions);
  }

  stopFetching(): void {
    this.#fetching?.abort();
    for (const partition of this.partitions) this.#stalls.forget(partition);
  }

  /** Keeps the lag true while nothing is being fetched. */
  async refreshEnds(): Promise<void> {
    for (const topic of new Set(this.partitions.map((owned) => owned.topic))) {
      const ends = await this.#logs.offsetsAt(topic, 'stable');
      for (const owned of this.partitions) if (owned.topic === topic) owned.end = ends[owned.partition] ?? 0;
    }
  }

  async commit(consumer: Consumer | undefined): Promise<void> {
    const moved = this.partitions
      .filter((owned) => owned.settledUpTo !== owned.committed)
      .map((owned) => ({ owned, topic: owned.topic, partition: owned.partition, offset: owned.settledUpTo }));
    if (moved.length === 0 || !this.isOf(consumer)) return;
    await consumer.commit({
      offsets: moved.map(({ topic, partition, offset }) => ({
        topic,
        partition,
        offset: BigInt(offset),
        leaderEpoch: -1,
      })),
    });
    for (const { owned, offset } of moved) owned.committed = offset;
    this.#watcher?.onCommitted(moved);
  }

  async #introduce(partitions: readonly parts.OwnedPartition[]): Promise<void> {
    const fresh = partitions.filter(({ found }) => found);
    if (this.#watcher) {
      const logs = await this.#logs.describe(fresh.map(({ topic }) => topic));
      await this.#watcher.onTaken(
        fresh.flatMap((owned) =>
          logs.filter((log) => isSame(log, owned)).map((log) => ({ ...log, ...owned.found })),
        ),
      );
    }
    for (const owned of fresh) owned.found = undefined;
  }

  #keep(isKept: (owned: parts.OwnedPartition) => boolean): void {
    for (const owned of this.partitions) if (!isKept(owned)) owned.revoke();
    this.partitions = this.partitions.filter(isKept);
  }
}

function isSame(a: parts.Place, b: parts.Place): boolean {
  return a.partition === b.partition && a.topic === b.topic;
}
