import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { callbackify } from 'node:util';
import type { IncomingRecord } from '@quadrille/core';

/** Reading pauses while this many fetched batches, each at most about 1 MiB, wait to be stored. */
const BUFFERED_BATCHES = 64;
const RECORDS_AT_ONCE = 2000;
/** Under light load, records gather for this long, so that the console takes little from the services. */
const LINGER_MS = 100;

type Records = readonly IncomingRecord[];

/** Hands `store` whatever has gathered while it was busy, until the source ends or `reading` aborts. */
export function drain(
  source: AsyncIterable<Records>,
  reading: AbortController,
  store: (records: Records) => Promise<void>,
): Promise<void> {
  async function write(chunks: { chunk: Records }[]): Promise<void> {
    const records = chunks.flatMap(({ chunk }) => chunk);
    try {
      for (let from = 0; from < records.length && !reading.signal.aborted; from += RECORDS_AT_ONCE) {
        await store(records.slice(from, from + RECORDS_AT_ONCE));
      }
    } catch (error) {
      // A pipeline cannot end a source that is waiting for records.
      reading.abort();
      throw error;
    }
    if (chunks.length < BUFFERED_BATCHES / 2 && records.length < RECORDS_AT_ONCE) await sleep(LINGER_MS);
  }
  return pipeline(
    source,
    new Writable({ objectMode: true, highWaterMark: BUFFERED_BATCHES, writev: callbackify(write) }),
  );
}
