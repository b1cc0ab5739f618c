import { type Api, byTopic, Code, codeOf, nameOf, type TopicPartition } from './api.ts';
import type { Brokers } from './brokers.ts';
import type { Connection, RequestOptions } from './connection.ts';
import { onceSettled } from './retry.ts';

export interface Generation {
  readonly id: number;
  readonly memberId: string;
}

export interface PartitionOffset extends TopicPartition {
  readonly offset: number;
}

/** The broker that keeps one group's members and offsets, wherever that is now. */
export class Coordinator {
  readonly group: string;
  readonly #brokers: Brokers;
  #connection: Connection | undefined;

  constructor(brokers: Brokers, group: string) {
    this.#brokers = brokers;
    this.group = group;
  }

  async request<Name extends keyof Api>(
    api: Name,
    request: Api[Name][0],
    options?: RequestOptions,
  ): Promise<Api[Name][1]> {
    const connection = this.#connection?.closed === false ? this.#connection : await this.#find(options);
    try {
      return await connection.request(api, request, options);
    } catch (error) {
      const code = codeOf(error);
      if (code === Code.notCoordinator || code === Code.coordinatorNotAvailable) {
        connection.close();
        this.#brokers.askAnotherNext();
      }
      throw error;
    }
  }

  /** By `nameOf` the partition. Those with no committed offset are left out. */
  async committed(partitions: readonly TopicPartition[]): Promise<Map<string, number>> {
    const offsets = new Map<string, number>();
    if (partitions.length === 0) return offsets;
    const { responses } = await this.request('OffsetFetch', {
      groupId: this.group,
      topics: byTopic(partitions),
    });
    for (const { topic, partitions: answers } of responses) {
      for (const { partition, offset } of answers) {
        if (Number(offset) >= 0) offsets.set(nameOf({ topic, partition }), Number(offset));
      }
    }
    return offsets;
  }

  /** The broker refuses a generation that has passed. */
  async commit({ id, memberId }: Generation, offsets: readonly PartitionOffset[]): Promise<void> {
    if (offsets.length === 0) return;
    await this.request('OffsetCommit', {
      groupId: this.group,
      groupGenerationId: id,
      memberId,
      topics: byTopic(offsets),
    });
  }

  /** Rejects the requests in flight. A later one connects again. */
  disconnect(): void {
    this.#connection?.close();
  }

  async #find(options?: RequestOptions): Promise<Connection> {
    const { coordinator } = await this.#brokers.askAny(
      'GroupCoordinator',
      { groupId: this.group, coordinatorType: 0 },
      { timeoutMs: options?.timeoutMs },
    );
    if (this.#connection?.closed !== false) this.#connection = this.#brokers.dedicated(coordinator);
    return this.#connection;
  }
}

/** Runs requests on a connection of their own, and closes it. */
export async function withCoordinator<Result>(
  brokers: Brokers,
  group: string,
  use: (coordinator: Coordinator) => Promise<Result>,
): Promise<Result> {
  const coordinator = new Coordinator(brokers, group);
  try {
    return await onceSettled(() => use(coordinator));
  } finally {
    coordinator.disconnect();
  }
}
