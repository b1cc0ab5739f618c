import { setTimeout as sleep } from 'node:timers/promises';

const LARGEST_BATCH = 500;
const BATCHES_A_SECOND = 10;

export async function* inBatches<Item>(
  items: AsyncIterable<Item> | Iterable<Item>,
  size: number = LARGEST_BATCH,
): AsyncGenerator<Item[]> {
  let batch: Item[] = [];
  for await (const item of items) {
    if (batch.push(item) < size) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

/** Batches at no more than `rate` items a second. Time lost to a slow caller is not made up in a burst. */
export async function* paced<Item>(
  items: AsyncIterable<Item> | Iterable<Item>,
  rate: number,
): AsyncGenerator<Item[]> {
  let dueAt = 0;
  for await (const batch of inBatches(items, Math.min(LARGEST_BATCH, Math.ceil(rate / BATCHES_A_SECOND)))) {
    if (dueAt > performance.now()) await sleep(Math.ceil(dueAt - performance.now()));
    dueAt = performance.now() + (batch.length * 1000) / rate;
    yield batch;
  }
}
