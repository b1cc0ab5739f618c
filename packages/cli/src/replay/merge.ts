import type { IncomingRecord } from '@quadrille/core';

/** Gives a partition's next records, in order, and none once it has ended. */
export type NextPage = () => Promise<readonly IncomingRecord[]>;

interface Lane {
  readonly next: NextPage;
  /** Reversed, so that taking a record frees it. */
  page: IncomingRecord[];
}

/** Interleaves partitions by timestamp, keeping each one's own order, with one page of each in memory. */
export async function* mergeByTime(partitions: readonly NextPage[]): AsyncGenerator<IncomingRecord> {
  // Latest first, so that the next to give a record is at the end.
  const lanes: Lane[] = [];
  const timeOf = ({ page }: Lane): number => page.at(-1)?.timestamp ?? 0;
  const queue = (lane: Lane): void => {
    const time = timeOf(lane);
    if (lane.page.length > 0)
      lanes.splice(lanes.findLastIndex((other) => timeOf(other) >= time) + 1, 0, lane);
  };

  for (const next of partitions) queue({ next, page: (await next()).toReversed() });
  for (let lane = lanes.pop(); lane; lane = lanes.pop()) {
    const record = lane.page.pop();
    if (record) yield record;
    if (lane.page.length === 0) lane.page = (await lane.next()).toReversed();
    queue(lane);
  }
}
