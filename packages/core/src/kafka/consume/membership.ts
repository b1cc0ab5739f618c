import kafkajs from 'kafkajs';
import { type Api, byTopic, Code, codeOf, nameOf, type TopicPartition } from '../client/api.ts';
import type { Brokers, Layout } from '../client/brokers.ts';
import { REQUEST_TIMEOUT_MS } from '../client/connection.ts';
import type { Coordinator, Generation } from '../client/coordinator.ts';
import { partitionsOf } from '../client/offsets.ts';
import { assign, ASSIGNER } from './assigner.ts';

const { MemberAssignment, MemberMetadata } = kafkajs.AssignerProtocol;
const NO_DATA = Buffer.alloc(0);

export interface Assignment {
  readonly generation: Generation;
  readonly partitions: readonly TopicPartition[];
}

/** One member's side of Kafka's group protocol. */
export class Membership {
  readonly #brokers: Brokers;
  readonly #coordinator: Coordinator;
  readonly #topics: readonly string[];
  readonly #sessionTimeout: number;
  #memberId = '';
  /** What this member shared out, if it leads the group. */
  #led: { readonly topics: readonly string[]; readonly partitions: string } | undefined;

  constructor(brokers: Brokers, coordinator: Coordinator, topics: readonly string[], sessionTimeout: number) {
    this.#brokers = brokers;
    this.#coordinator = coordinator;
    this.#topics = topics;
    this.#sessionTimeout = sessionTimeout;
  }

  /** The topics that `isOutdated` needs the layout of. */
  get ledTopics(): readonly string[] {
    return this.#led?.topics ?? [];
  }

  /** Topics or partitions have come or gone. Kafka leaves it to the group's leader to notice. */
  isOutdated(layout: Layout): boolean {
    return (
      this.#led !== undefined && this.#led.partitions !== fingerprint(partitionsOf(layout, this.#led.topics))
    );
  }

  async join(): Promise<Assignment> {
    this.#led = undefined;
    const { generationId, leaderId, memberId, members } = await this.#enter();
    const groupAssignment = leaderId === memberId ? await this.#shareOut(members) : [];
    const { memberAssignment } = await this.#coordinator.request(
      'SyncGroup',
      { groupId: this.#coordinator.group, memberId, generationId, groupAssignment },
      { timeoutMs: this.#sessionTimeout + REQUEST_TIMEOUT_MS },
    );
    const assigned = Object.entries(MemberAssignment.decode(memberAssignment)?.assignment ?? {});
    return {
      generation: { id: generationId, memberId },
      partitions: assigned.flatMap(([topic, partitions]) =>
        partitions.map((partition) => ({ topic, partition })),
      ),
    };
  }

  async heartbeat({ id, memberId }: Generation): Promise<void> {
    const request = { groupId: this.#coordinator.group, groupGenerationId: id, memberId };
    await this.#coordinator.request('Heartbeat', request, { timeoutMs: this.#sessionTimeout / 2 });
  }

  async leave(): Promise<void> {
    if (this.#memberId === '') return;
    await this.#coordinator.request('LeaveGroup', {
      groupId: this.#coordinator.group,
      memberId: this.#memberId,
    });
  }

  async #enter(): Promise<Api['JoinGroup'][1]> {
    const metadata = MemberMetadata.encode({ version: 0, topics: [...this.#topics], userData: NO_DATA });
    try {
      const joined = await this.#coordinator.request(
        'JoinGroup',
        {
          groupId: this.#coordinator.group,
          memberId: this.#memberId,
          sessionTimeout: this.#sessionTimeout,
          // Members rejoin at their next heartbeat, whatever work they have in hand.
          rebalanceTimeout: this.#sessionTimeout,
          protocolType: 'consumer',
          groupProtocols: [{ name: ASSIGNER, metadata }],
        },
        { timeoutMs: this.#sessionTimeout + REQUEST_TIMEOUT_MS },
      );
      this.#memberId = joined.memberId;
      return joined;
    } catch (error) {
      if (error instanceof Error && 'memberId' in error) this.#memberId = String(error.memberId);
      else if (codeOf(error) === Code.unknownMember && this.#memberId !== '') this.#memberId = '';
      else throw error;
      return this.#enter();
    }
  }

  /** Covers every member's topics, not only the leader's own. */
  async #shareOut(members: Api['JoinGroup'][1]['members']): Promise<Api['SyncGroup'][0]['groupAssignment']> {
    const subscribers = members.map(({ memberId, memberMetadata }) => ({
      memberId,
      topics: MemberMetadata.decode(memberMetadata)?.topics ?? [],
    }));
    const topics = [...new Set(subscribers.flatMap((subscriber) => subscriber.topics))];
    const partitions = partitionsOf(await this.#brokers.layout(topics), topics);
    this.#led = { topics, partitions: fingerprint(partitions) };
    return [...assign(subscribers, partitions)].map(([memberId, share]) => {
      const assignment = Object.fromEntries(
        byTopic(share).map(({ topic, partitions: own }) => [topic, own.map(({ partition }) => partition)]),
      );
      return {
        memberId,
        memberAssignment: MemberAssignment.encode({ version: 0, assignment, userData: NO_DATA }),
      };
    });
  }
}

function fingerprint(partitions: readonly TopicPartition[]): string {
  return partitions.map(nameOf).join();
}
