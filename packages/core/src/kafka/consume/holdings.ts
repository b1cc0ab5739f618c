import type { Logger } from 'pino';
import { messageOf } from '../../errors.ts';
import type { PositionWatcher, SubscribeOptions } from '../../transport/transport.ts';
import { groupBy, nameOf } from '../client/api.ts';
import { type Brokers, isMissingTopic, type Layout } from '../client/brokers.ts';
import type { Coordinator, Generation } from '../client/coordinator.ts';
import { offsetsAt } from '../client/offsets.ts';
import type { Stalls } from '../client/stalls.ts';
import { Fetcher, type Sink } from './fetcher.ts';
import { Handover } from './handover.ts';
import type { Assignment } from './membership.ts';
import { OwnedPartition } from './owned-partition.ts';

const COMMIT_DELAY_MS = 1000;

export interface Surroundings {
  readonly brokers: Brokers;
  readonly coordinator: Coordinator;
  readonly stalls: Stalls;
  readonly log: Logger;
}

/** The partitions that a member holds in one generation of its group: fetching them, and committing. */
export class Holdings {
  readonly handover: Handover;
  readonly #around: Surroundings;
  readonly #watcher: PositionWatcher | undefined;
  readonly #partitions = new Map<string, OwnedPartition>();
  #generation: Generation | undefined;
  #fetchers: Fetcher<OwnedPartition>[] | undefined;
  #commitTimer: NodeJS.Timeout | undefined;
  /** A commit would queue behind the request to join, and then name a generation that has passed. */
  #rebalancing = false;

  constructor(options: SubscribeOptions, around: Surroundings) {
    this.handover = new Handover(options);
    this.#around = around;
    this.#watcher = options.watcher;
  }

  /** Undefined while this member holds nothing. */
  get generation(): Generation | undefined {
    return this.#generation;
  }

  get partitions(): Iterable<OwnedPartition> {
    return this.#partitions.values();
  }

  get hasUncommitted(): boolean {
    return [...this.partitions].some((owned) => owned.settledUpTo !== owned.committed);
  }

  /** Work in hand goes on in the partitions that stay, unless another member may have had them meanwhile. */
  async adopt({ generation, partitions }: Assignment, signal: AbortSignal): Promise<void> {
    const unbroken =
      this.#generation?.memberId === generation.memberId && generation.id - this.#generation.id <= 1;
    const kept = new Set(unbroken ? partitions.map(nameOf) : []);
    for (const name of this.#partitions.keys()) if (!kept.has(name)) this.#drop(name);
    const committed = await this.#around.coordinator.committed(partitions);
    signal.throwIfAborted();
    for (const partition of partitions) {
      const name = nameOf(partition);
      if (this.#partitions.has(name)) continue;
      this.#partitions.set(name, new OwnedPartition(partition, committed.get(name), this.#onSettled));
    }
    this.#generation = generation;
    this.#rebalancing = false;
    // With nothing left to commit, no later commit would clear an earlier one's failure.
    if (!this.hasUncommitted) this.#around.stalls.clear(this);
  }

  /** Stops fetching and commits, so that the next owner repeats as little as possible. */
  async prepareToRebalance(): Promise<void> {
    this.stopFetching();
    if (this.#rebalancing) return;
    this.#rebalancing = true;
    await this.commit().catch(() => {});
  }

  revokeAll(): void {
    this.stopFetching();
    for (const name of this.#partitions.keys()) this.#drop(name);
    this.#generation = undefined;
    clearTimeout(this.#commitTimer);
    this.#commitTimer = undefined;
    this.#around.stalls.forget(this);
  }

  startFetching(): void {
    const { brokers, stalls, log } = this.#around;
    const sink: Sink<OwnedPartition> = {
      prepare: (partitions) => {
        const fresh = partitions.filter(({ found }) => found);
        return fresh.length > 0 ? this.#introduce(fresh) : undefined;
      },
      outOfRange: async ({ topic, partition, position: offset }, start, end) =>
        this.#watcher?.onGap({ topic, partition, offset, start, end }),
      take: (pages, signal) => this.handover.take(pages, signal),
      failed(partition, error) {
        if (isMissingTopic(error)) partition.startAfresh();
        stalls.report(partition, messageOf(error));
      },
      fetched: (partition) => stalls.clear(partition),
    };
    // One for each topic. The broker reads every partition of a request twice, so a wide one is slow to answer.
    const topics = [...groupBy([...this.partitions], ({ topic }) => topic).values()];
    this.#fetchers ??= topics.map((partitions) => new Fetcher(brokers, partitions, sink, log));
  }

  stopFetching(): void {
    for (const fetcher of this.#fetchers ?? []) fetcher.stop();
    this.#fetchers = undefined;
    for (const partition of this.partitions) this.#around.stalls.forget(partition);
  }

  /** A member that is not fetching, for want of room, learns of a deleted topic only this way. */
  noteMissing(topics: readonly string[]): void {
    const gone = [...this.partitions].filter(({ topic, position }) => position > 0 && topics.includes(topic));
    if (gone.length === 0) return;
    const wasFetching = this.#fetchers !== undefined;
    this.stopFetching();
    for (const partition of gone) partition.startAfresh();
    if (wasFetching) this.startFetching();
  }

  /** Keeps the lag true while nothing is being fetched. */
  async refreshEnds(layout: Layout): Promise<void> {
    const partitions = [...this.partitions];
    const end = await offsetsAt(this.#around.brokers, layout, partitions, 'stable');
    for (const partition of partitions) partition.end = end(partition);
  }

  /** Sends nothing when no offset has moved. */
  async commit(): Promise<void> {
    if (!this.#generation) return;
    const moved = [...this.partitions]
      .filter((owned) => owned.settledUpTo !== owned.committed)
      .map((owned) => ({ owned, topic: owned.topic, partition: owned.partition, offset: owned.settledUpTo }));
    await this.#around.coordinator.commit(this.#generation, moved);
    for (const { owned, offset } of moved) owned.committed = offset;
    this.#watcher?.onCommitted(moved);
  }

  commitSoon(): void {
    if (this.#generation) this.#commitTimer ??= setTimeout(() => void this.#commitQuietly(), COMMIT_DELAY_MS);
  }

  async #commitQuietly(): Promise<void> {
    const timer = this.#commitTimer;
    try {
      if (!this.#rebalancing) await this.commit();
      this.#around.stalls.clear(this);
    } catch (error) {
      if (this.#generation && !this.#rebalancing) {
        this.#around.stalls.report(this, `Offsets cannot be committed: ${messageOf(error)}`);
      }
    }
    if (this.#commitTimer === timer) this.#commitTimer = undefined;
  }

  async #introduce(partitions: readonly OwnedPartition[]): Promise<void> {
    if (this.#watcher) {
      const { brokers } = this.#around;
      const layout = await brokers.require([...new Set(partitions.map(({ topic }) => topic))]);
      const start = await offsetsAt(brokers, layout, partitions, 'start');
      const end = await offsetsAt(brokers, layout, partitions, 'end');
      await this.#watcher.onTaken(
        partitions.map((owned) => {
          const { topic, partition, found } = owned;
          return { topic, partition, start: start(owned), end: end(owned), ...found };
        }),
      );
    }
    for (const owned of partitions) owned.found = undefined;
  }

  readonly #onSettled = (size: number): void => {
    this.handover.release(size);
    this.commitSoon();
  };

  #drop(name: string): void {
    this.#partitions.get(name)?.revoke();
    this.#partitions.delete(name);
  }
}
