import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { IncomingRecord } from '@quadrille/core';
import { Backlog } from './backlog.ts';
import { type Batch, batchOf, type Reading } from './batch.ts';

const RECORDS_AT_ONCE = 5000;
/** Once it has caught up, it rests for as long as it worked, within these bounds, to leave the machine to the services. */
const REST_MS = { least: 100, most: 1000 };

interface Drain {
  readonly source: AsyncIterable<readonly IncomingRecord[]>;
  /** Ends the source. */
  readonly reading: AbortController;
  readonly read: (record: IncomingRecord) => Reading;
  readonly store: (batch: Batch) => Promise<void>;
}

/** Reads on while `store` is busy, until `reading` aborts or either fails. */
export async function drain({ source, reading, read, store }: Drain): Promise<void> {
  const { signal } = reading;
  const backlog = new Backlog<Reading>();
  const changes = new EventEmitter();
  async function until(isSo: () => boolean): Promise<void> {
    while (!isSo() && !signal.aborted) await once(changes, 'change', { signal }).catch(() => {});
  }

  async function fill(): Promise<void> {
    for await (const records of source) {
      for (const record of records) backlog.add(record, read(record));
      changes.emit('change');
      await until(() => !backlog.isFull);
    }
  }

  async function empty(): Promise<void> {
    for (;;) {
      await until(() => backlog.size > 0);
      if (signal.aborted) return;
      const { items, offsets } = backlog.take(RECORDS_AT_ONCE);
      const [began, hasCaughtUp] = [performance.now(), backlog.size === 0];
      changes.emit('change');
      await store(batchOf(items, offsets));
      const restMs = Math.min(Math.max(performance.now() - began, REST_MS.least), REST_MS.most);
      if (hasCaughtUp && !backlog.isFull) await sleep(restMs, undefined, { signal }).catch(() => {});
    }
  }

  const outcomes = await Promise.allSettled(
    [fill(), empty()].map((half) => half.finally(() => reading.abort())),
  );
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}
