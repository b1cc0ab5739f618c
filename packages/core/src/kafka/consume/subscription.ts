import type { Logger } from 'pino';
import { messageOf } from '../../errors.ts';
import type { SubscribeOptions, Subscription } from '../../transport/transport.ts';
import { Code, codeOf } from '../client/api.ts';
import { type Brokers, layoutError } from '../client/brokers.ts';
import { Coordinator } from '../client/coordinator.ts';
import { pause } from '../../timing.ts';
import { retryDelayMs } from '../client/retry.ts';
import { Stalls } from '../client/stalls.ts';
import { Holdings } from './holdings.ts';
import { Membership } from './membership.ts';

const HEARTBEAT_MS = 1000;
const WATCH_MS = { healthy: 5000, troubled: 500 };
const BLOCKED_MS = 30_000;
const CLOSE_MS = 2000;

/** Stays in a consumer group until it is closed. Neither of its loops waits for a record to be handled. */
export class KafkaSubscription implements Subscription {
  readonly #options: SubscribeOptions;
  readonly #brokers: Brokers;
  readonly #sessionTimeout: number;
  readonly #log: Logger;
  readonly #stalls: Stalls;
  readonly #coordinator: Coordinator;
  readonly #membership: Membership;
  readonly #holdings: Holdings;
  readonly #stop = new AbortController();
  /** Fires when the group has not heard from this member for so long that it has moved on. */
  #expiry: NodeJS.Timeout | undefined;
  #mustJoin = true;
  #paused = false;
  #closing: Promise<void> | undefined;

  /** It owns `brokers`, and closes them. */
  constructor(brokers: Brokers, options: SubscribeOptions, sessionTimeout: number, log: Logger) {
    this.#options = options;
    this.#brokers = brokers;
    this.#sessionTimeout = sessionTimeout;
    this.#log = log;
    this.#stalls = new Stalls(log);
    this.#coordinator = new Coordinator(brokers, options.group);
    this.#membership = new Membership(brokers, this.#coordinator, options.topics, sessionTimeout);
    this.#holdings = new Holdings(options, {
      brokers,
      coordinator: this.#coordinator,
      stalls: this.#stalls,
      log,
    });
    void this.#stayInGroup();
    void this.#watchTopics();
  }

  get #closed(): boolean {
    return this.#stop.signal.aborted;
  }

  problem(): string | undefined {
    if (this.#closed) return 'The subscription is closed';
    const { generation, handover } = this.#holdings;
    const trouble = this.#stalls.summary();
    if (trouble !== undefined) return trouble;
    if (!generation) return `Joining the consumer group ${JSON.stringify(this.#options.group)}`;
    if (handover.blockedFor < BLOCKED_MS) return undefined;
    return `None of the ${handover.unsettled} records in hand has been settled for ${Math.round(handover.blockedFor / 1000)} s`;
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

  async #stayInGroup(): Promise<void> {
    for (let failures = 0; !this.#closed;) {
      try {
        const { generation } = this.#holdings;
        if (generation && !this.#mustJoin) await this.#membership.heartbeat(generation);
        else await this.#join();
        if (this.#closed) return;
        failures = 0;
        this.#heardFrom();
        await pause(Math.min(HEARTBEAT_MS, this.#sessionTimeout / 4), this.#stop.signal);
      } catch (error) {
        if (this.#closed) return;
        const code = codeOf(error);
        if (code === Code.unknownMember || code === Code.illegalGeneration) this.#holdings.revokeAll();
        else if (code === Code.rebalanceInProgress) this.#mustJoin = true;
        else this.#stalls.report('group', code === undefined ? messageOf(error) : this.#refusal(error));
        await pause(retryDelayMs(failures++), this.#stop.signal);
      }
    }
  }

  async #join(): Promise<void> {
    this.#mustJoin = true;
    await this.#holdings.prepareToRebalance();
    this.#stop.signal.throwIfAborted();
    const assignment = await this.#membership.join();
    await this.#holdings.adopt(assignment, this.#stop.signal);
    this.#mustJoin = false;
    this.#log.debug(
      { generation: assignment.generation.id, partitions: assignment.partitions },
      'Joined the consumer group',
    );
    if (!this.#paused) this.#holdings.startFetching();
  }

  #heardFrom(): void {
    this.#stalls.clear('group');
    this.#expiry ??= setTimeout(() => this.#holdings.revokeAll(), this.#sessionTimeout);
    this.#expiry.refresh();
    // Picks up a commit that failed, and offsets that moved with no record to settle.
    if (this.#holdings.hasUncommitted) this.#holdings.commitSoon();
  }

  #refusal(error: unknown): string {
    return `Kafka does not admit this member to the group ${JSON.stringify(this.#options.group)}: ${messageOf(error)}`;
  }

  async #watchTopics(): Promise<void> {
    while (!this.#closed) {
      let complete = false;
      try {
        const led = this.#membership.ledTopics;
        const layout = await this.#brokers.layout(this.#options.topics);
        const ofGroup = led.every((topic) => this.#options.topics.includes(topic))
          ? layout
          : await this.#brokers.layout(led);
        if (led === this.#membership.ledTopics && this.#membership.isOutdated(ofGroup)) this.#mustJoin = true;
        this.#holdings.noteMissing(layout.missing);
        const error = layoutError(layout);
        if (error) this.#stalls.report('topics', error.message);
        else this.#stalls.clear('topics');
        if (this.#paused || this.#holdings.handover.isFull) await this.#holdings.refreshEnds(layout);
        complete = !layoutError(ofGroup) && this.problem() === undefined;
      } catch (error) {
        // The other loop and the fetcher meet the same outage, and report it.
        this.#log.debug({ err: error }, 'Could not look at the subscribed topics');
      }
      await pause(complete ? WATCH_MS.healthy : WATCH_MS.troubled, this.#stop.signal);
    }
  }

  async #close(): Promise<void> {
    this.#stop.abort();
    clearTimeout(this.#expiry);
    this.#holdings.stopFetching();
    // A request to join holds up its connection until the whole group has answered.
    if (this.#mustJoin) this.#coordinator.disconnect();
    const deadline = setTimeout(() => this.#brokers.close(), CLOSE_MS);
    await this.#holdings.commit().catch((error: unknown) => {
      this.#log.warn(
        { problem: messageOf(error) },
        'Could not commit the last offsets; those records will come again',
      );
    });
    this.#holdings.revokeAll();
    await this.#membership.leave().catch(() => {});
    clearTimeout(deadline);
    this.#brokers.close();
  }
}
