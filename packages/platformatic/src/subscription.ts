import type { Consumer } from '@platformatic/kafka';
import { kafkaParts as parts } from '@quadrille/core/internal/cluster';
import type { Logger } from 'pino';
import { type Clients, discard } from './clients.ts';
import { translated } from './failures.ts';
import { Holdings } from './holdings.ts';
import { Logs } from './logs.ts';
import { joinGroup, leaveGroup } from './membership.ts';

const WATCH_MS = { healthy: 5000, troubled: 500 };
const BLOCKED_MS = 30_000;
const CLOSE_MS = 2000;

/** Stays in a consumer group until it is closed, through as many of the library's consumers as that takes. */
export class GroupSubscription implements parts.Subscription {
  readonly #options: parts.SubscribeOptions;
  readonly #sessionTimeout: number;
  readonly #logs: Logs;
  readonly #stalls: parts.Stalls;
  readonly #holdings: Holdings;
  readonly #stop = new AbortController();
  #consumer: Consumer | undefined;
  #memberId: string | null = null;
  /** Aborted to cut a wait short, when the consumer has failed. */
  #serving = new AbortController();
  /** Fires when the group has not heard from this member for so long that it has moved on. */
  #expiry: NodeJS.Timeout | undefined;
  #failures = 0;
  #rebalancing = true;
  #paused = false;
  #closing: Promise<void> | undefined;

  constructor(clients: Clients, options: parts.SubscribeOptions, sessionTimeout: number, log: Logger) {
    this.#options = options;
    this.#sessionTimeout = sessionTimeout;
    this.#logs = new Logs(clients);
    this.#stalls = new parts.Stalls(log);
    this.#holdings = new Holdings(options, this.#logs, this.#stalls, log);
    void this.#stayInGroup();
  }

  problem(): string | undefined {
    if (this.#stop.signal.aborted) return 'The subscription is closed';
    const trouble = this.#stalls.summary();
    if (trouble !== undefined) return trouble;
    if (!this.#holdings.isOf(this.#consumer))
      return `Joining the consumer group ${JSON.stringify(this.#options.group)}`;
    const { blockedFor, unsettled } = this.#holdings.handover;
    if (blockedFor < BLOCKED_MS) return undefined;
    return `None of the ${unsettled} records in hand has been settled for ${Math.round(blockedFor / 1000)} s`;
  }

  lag(): ReadonlyMap<string, number> {
    const lags = new Map(this.#options.topics.map((topic) => [topic, 0]));
    for (const { topic, lag } of this.#holdings.partitions) lags.set(topic, (lags.get(topic) ?? 0) + lag);
    return lags;
  }

  pause(): void {
    this.#paused = true;
    this.#holdings.stopFetching();
  }

  close(): Promise<void> {
    return (this.#closing ??= this.#close());
  }

  /** Joins with the topics that exist, since the library cannot with one that is missing, and again when they change. */
  async #stayInGroup(): Promise<void> {
    const { signal } = this.#stop;
    for (let joinedWith = ''; !signal.aborted;) {
      try {
        const counts = await this.#partitionCounts();
        if (signal.aborted) return;
        const layout = JSON.stringify([...counts]);
        if (this.#consumer?.closed !== false || layout !== joinedWith) this.#join([...counts.keys()]);
        joinedWith = layout;
        if (this.#paused || this.#holdings.handover.isFull) await this.#holdings.refreshEnds();
        const isWhole = counts.size === new Set(this.#options.topics).size;
        await parts.pause(isWhole ? WATCH_MS.healthy : WATCH_MS.troubled, this.#serving.signal);
        if (!this.#serving.signal.aborted) continue;
      } catch (error) {
        this.#report('group', error);
      }
      await parts.pause(parts.retryDelayMs(this.#failures++), signal);
    }
  }

  async #partitionCounts(): Promise<Map<string, number>> {
    const counts = new Map<string, number>();
    for (const topic of this.#options.topics) {
      try {
        counts.set(topic, (await this.#logs.layout(topic)).leaders.length);
      } catch (error) {
        if (!parts.isMissingTopic(error)) throw error;
      }
    }
    const missing = this.#options.topics.filter((topic) => !counts.has(topic));
    if (missing.length > 0) this.#stalls.report('topics', parts.missingTopics(missing).message);
    else this.#stalls.clear('topics');
    return counts;
  }

  #join(topics: readonly string[]): void {
    this.#retire();
    this.#serving = new AbortController();
    const seat = {
      group: this.#options.group,
      topics,
      sessionTimeout: this.#sessionTimeout,
      memberId: this.#memberId,
    };
    const consumer = joinGroup(this.#logs.clients, seat, {
      onRebalance: () => {
        if (this.#rebalancing) return;
        this.#rebalancing = true;
        this.#holdings.stopFetching();
        this.#holdings.commit(consumer).catch(() => {});
      },
      onJoined: (partitions) => void this.#adopt(consumer, partitions),
      onHeartbeat: () => {
        this.#heardFrom();
        this.#holdings.commit(consumer).then(
          () => this.#stalls.clear('commit'),
          (error: unknown) => this.#rebalancing || this.#report('commit', error),
        );
      },
      onFailure: (error) => this.#fail(error),
    });
    this.#consumer = consumer;
  }

  async #adopt(consumer: Consumer, partitions: readonly parts.Place[]): Promise<void> {
    try {
      if (!(await this.#holdings.adopt(consumer, partitions)) || this.#stop.signal.aborted) return;
      this.#rebalancing = false;
      this.#heardFrom();
      if (!this.#paused) this.#holdings.startFetching();
    } catch (error) {
      if (!consumer.closed) this.#fail(error);
    }
  }

  #heardFrom(): void {
    this.#failures = 0;
    this.#stalls.clear('group');
    this.#expiry ??= setTimeout(() => {
      this.#holdings.revokeAll();
      // A heartbeat that has no answer would wait as long as a request to join may.
      if (!this.#rebalancing) this.#fail(new Error('The group has not answered for a whole session.'));
    }, this.#sessionTimeout);
    this.#expiry.refresh();
  }

  #fail(error: unknown): void {
    this.#report('group', error);
    this.#logs.clients.askAnotherNext();
    this.#retire();
  }

  #report(source: 'group' | 'commit', error: unknown): void {
    if (this.#stop.signal.aborted) return;
    const { message } = translated(error, this.#logs.clients);
    this.#stalls.report(source, source === 'commit' ? `Offsets cannot be committed: ${message}` : message);
  }

  #retire(): void {
    this.#rebalancing = true;
    this.#serving.abort();
    if (this.#consumer?.closed !== false) return;
    this.#memberId = this.#consumer.memberId;
    discard(this.#consumer);
  }

  async #close(): Promise<void> {
    this.#stop.abort();
    this.#holdings.stopFetching();
    const over = new AbortController();
    const leaving = async (): Promise<void> => {
      if (!this.#rebalancing) await this.#holdings.commit(this.#consumer).catch(() => {});
      this.#holdings.revokeAll();
      this.#retire();
      if (this.#memberId)
        await leaveGroup(this.#logs.clients, this.#options.group, this.#memberId, over.signal);
    };
    await Promise.race([leaving().catch(() => {}), parts.pause(CLOSE_MS, over.signal)]);
    over.abort();
    clearTimeout(this.#expiry);
    this.#holdings.revokeAll();
    this.#retire();
    this.#logs.close();
  }
}
