import type { TopicPartition } from '../client/api.ts';

/** Members of one group must agree on this name, so another client cannot join by mistake. */
export const ASSIGNER = 'quadrille-copartitioned';

export interface Subscriber {
  readonly memberId: string;
  readonly topics: readonly string[];
}

/**
 * Gives partition N of every topic to one member, so that a saga's events meet in one process. In a
 * rolling deploy that member may not know a topic yet; the next one that does takes it.
 */
export function assign(
  subscribers: readonly Subscriber[],
  partitions: readonly TopicPartition[],
): Map<string, TopicPartition[]> {
  const members = subscribers.toSorted((a, b) => (a.memberId < b.memberId ? -1 : 1));
  const assignment = new Map(members.map(({ memberId }): [string, TopicPartition[]] => [memberId, []]));
  for (const partition of partitions) {
    const first = partition.partition % members.length;
    const owner = [...members.slice(first), ...members].find(({ topics }) =>
      topics.includes(partition.topic),
    );
    if (owner) assignment.get(owner.memberId)?.push(partition);
  }
  return assignment;
}
