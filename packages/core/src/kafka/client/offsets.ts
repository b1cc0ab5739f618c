import type { PartitionOffsets } from '../../transport/transport.ts';
import { byTopic, Code, groupBy, nameOf, type TopicPartition } from './api.ts';
import type { Brokers, Layout } from './brokers.ts';
import { withCoordinator } from './coordinator.ts';
import { errorForCode } from './kafkajs.ts';
import { onceSettled } from './retry.ts';

/** `stable` is where a reader must stop for now: the end, or the first transaction that is still open. */
export type Mark = 'start' | 'end' | 'stable' | { readonly timestamp: number };

const TIMESTAMPS = { start: -2, end: -1, stable: -1 };

export function partitionsOf(layout: Layout, topics: Iterable<string>): TopicPartition[] {
  return [...new Set(topics)].flatMap(
    (topic) => layout.topics.get(topic)?.leaders.map((_, partition) => ({ topic, partition })) ?? [],
  );
}

/** Gives each partition's offset at a mark, which is -1 for a timestamp after its last record. */
export async function offsetsAt(
  brokers: Brokers,
  layout: Layout,
  partitions: readonly TopicPartition[],
  mark: Mark,
): Promise<(partition: TopicPartition) => number> {
  const timestamp = typeof mark === 'string' ? TIMESTAMPS[mark] : Math.max(0, Math.ceil(mark.timestamp));
  const byLeader = groupBy(
    partitions,
    ({ topic, partition }) => layout.topics.get(topic)?.leaders[partition],
  );
  const offsets = new Map<string, number>();
  await Promise.all(
    [...byLeader].map(async ([leader, led]) => {
      if (!leader) throw errorForCode(Code.leaderNotAvailable);
      const { responses } = await brokers.ask(leader, 'ListOffsets', {
        isolationLevel: mark === 'end' ? 0 : 1,
        topics: byTopic(led.map(({ topic, partition }) => ({ topic, partition, timestamp }))),
      });
      for (const { topic, partitions: answers } of responses) {
        for (const { partition, offset } of answers)
          offsets.set(nameOf({ topic, partition }), Number(offset));
      }
    }),
  );
  return (partition) => offsets.get(nameOf(partition)) ?? -1;
}

export async function describeOffsets(
  brokers: Brokers,
  topics: readonly string[],
  group: string | undefined,
): Promise<PartitionOffsets[]> {
  const logs = await onceSettled(async () => {
    const layout = await brokers.require(topics);
    const partitions = partitionsOf(layout, topics);
    const start = await offsetsAt(brokers, layout, partitions, 'start');
    const end = await offsetsAt(brokers, layout, partitions, 'end');
    return partitions.map((partition) => ({ ...partition, start: start(partition), end: end(partition) }));
  });
  if (group === undefined) return logs;
  const offsets = await withCoordinator(brokers, group, (coordinator) => coordinator.committed(logs));
  return logs.map((log) => {
    const committed = offsets.get(nameOf(log));
    return committed === undefined ? log : { ...log, committed };
  });
}
