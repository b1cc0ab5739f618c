import type { ReadOptions } from '../../transport/transport.ts';
import type { TopicPartition } from '../client/api.ts';
import type { Brokers } from '../client/brokers.ts';
import { offsetsAt, partitionsOf } from '../client/offsets.ts';
import { onceSettled } from '../client/retry.ts';
import { partitionForKey } from '../produce/partitioner.ts';
import type { Cursor } from './fetcher.ts';

/** The part of one partition that a read covers. */
export class ReadRange implements Cursor {
  readonly topic: string;
  readonly partition: number;
  /** The first offset that is not wanted. */
  stopAt: number;
  position: number;
  end = 0;

  constructor({ topic, partition }: TopicPartition, position: number, stopAt: number) {
    this.topic = topic;
    this.partition = partition;
    this.position = position;
    this.stopAt = stopAt;
  }

  get finished(): boolean {
    return this.position >= this.stopAt;
  }

  restartAt(offset: number): void {
    // A log that has shrunk may never reach the old end again.
    if (offset < this.position && this.stopAt !== Infinity) this.stopAt = offset;
    this.position = offset;
  }
}

/** The ranges that have anything to read. */
export function rangesFor(
  brokers: Brokers,
  { topics, partition, key, from, follow }: ReadOptions,
): Promise<ReadRange[]> {
  return onceSettled(async () => {
    const layout = await brokers.require(topics);
    const partitions = partitionsOf(layout, topics).filter((candidate) => {
      const count = layout.topics.get(candidate.topic)?.leaders.length ?? 1;
      if (key !== undefined && candidate.partition !== partitionForKey(key, count)) return false;
      return partition === undefined || candidate.partition === partition;
    });
    // The end is taken first, so that a record written in between is not stepped over.
    const last = await offsetsAt(brokers, layout, partitions, 'stable');
    const first = await offsetsAt(brokers, layout, partitions, typeof from === 'object' ? from : 'start');
    const startOf = (place: TopicPartition): number => {
      if (from === 'end' || first(place) < 0) return last(place);
      const asked = typeof from === 'function' ? from(place.topic, place.partition) : undefined;
      return Math.max(asked ?? 0, first(place));
    };
    return partitions
      .map((place) => new ReadRange(place, startOf(place), follow ? Infinity : last(place)))
      .filter((range) => !range.finished);
  });
}
