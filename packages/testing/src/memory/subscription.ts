import type { IncomingRecord } from '@quadrille/core';
import type { Transport } from '@quadrille/core/internal/cluster';
import type { MemoryLog, Partition } from './log.ts';

export type SubscribeOptions = Parameters<Transport['subscribe']>[0];
export type Delivery = Parameters<SubscribeOptions['onDeliveries']>[0][number];
type Subscription = Awaited<ReturnType<Transport['subscribe']>>;

const DEFAULT_MAX_UNSETTLED = 5000;

/** One member's hold on a partition. */
interface Holding {
  next: number;
  /** In order of offset. */
  readonly unsettled: Set<number>;
  revoked: boolean;
}

export class MemorySubscription implements Subscription {
  readonly #log: MemoryLog;
  readonly #options: SubscribeOptions;
  readonly #holdings = new Map<Partition, Holding>();
  readonly #onChange = (): void => this.#follow();
  /** Revoked deliveries count too, until they are settled. */
  #inHand = 0;
  #paused = false;
  #closed = false;

  constructor(log: MemoryLog, options: SubscribeOptions) {
    this.#log = log;
    this.#options = { ...options };
    log.on('change', this.#onChange);
    log.join(this.#options);
  }

  problem(): string | undefined {
    return this.#closed ? 'The subscription is closed.' : undefined;
  }

  lag(): ReadonlyMap<string, number> {
    const lag = new Map<string, number>();
    for (const [{ topic, records }, { next, unsettled }] of this.#holdings) {
      lag.set(topic, (lag.get(topic) ?? 0) + records.length - next + unsettled.size);
    }
    return lag;
  }

  pause(): void {
    this.#paused = true;
  }

  /** Loses its partitions, as a member does whose session has timed out. */
  lapse(): void {
    this.#log.leave(this.#options);
  }

  rejoin(): void {
    this.#log.join(this.#options);
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#log.off('change', this.#onChange);
    this.#holdings.clear();
    this.#log.leave(this.#options);
  }

  #follow(): void {
    const assigned = this.#log.assignmentOf(this.#options);
    for (const [partition, holding] of this.#holdings) {
      holding.revoked = !assigned.includes(partition);
      if (holding.revoked) this.#holdings.delete(partition);
    }
    for (const partition of assigned.filter((each) => !this.#holdings.has(each))) {
      const next = partition.committed.get(this.#options.group) ?? 0;
      this.#holdings.set(partition, { next, unsettled: new Set(), revoked: false });
    }
    queueMicrotask(() => this.#deliver());
  }

  #deliver(): void {
    if (this.#paused) return;
    for (const [partition, holding] of this.#holdings) {
      const room = (this.#options.maxUnsettled ?? DEFAULT_MAX_UNSETTLED) - this.#inHand;
      const records = partition.records.slice(holding.next, holding.next + room);
      if (records.length === 0) continue;
      holding.next += records.length;
      this.#inHand += records.length;
      this.#options.onDeliveries(records.map((record) => this.#delivery(partition, holding, record)));
    }
  }

  #delivery(partition: Partition, holding: Holding, record: IncomingRecord): Delivery {
    holding.unsettled.add(record.offset);
    return {
      record,
      get revoked() {
        return holding.revoked;
      },
      settle: () => {
        if (!holding.unsettled.delete(record.offset)) return;
        this.#inHand--;
        const isOwn = this.#holdings.get(partition) === holding;
        const [firstUnsettled = holding.next] = holding.unsettled;
        if (isOwn && firstUnsettled > record.offset)
          this.#log.commit(partition, this.#options.group, firstUnsettled);
        queueMicrotask(() => this.#deliver());
      },
    };
  }
}
