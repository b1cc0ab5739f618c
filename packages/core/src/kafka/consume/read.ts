import type { Logger } from 'pino';
import { messageOf, Unavailable } from '../../errors.ts';
import type { IncomingRecord, ReadOptions } from '../../transport/transport.ts';
import { codeOf } from '../client/api.ts';
import type { Brokers } from '../client/brokers.ts';
import { pause } from '../../timing.ts';
import { retryDelayMs } from '../client/retry.ts';
import { Stalls } from '../client/stalls.ts';
import { Fetcher } from './fetcher.ts';
import { ReadBuffer } from './read-buffer.ts';
import { rangesFor, type ReadRange } from './read-range.ts';

/** Reads by plain fetches, in no consumer group. It owns `brokers`, and closes them. */
export async function* read(
  brokers: Brokers,
  options: ReadOptions,
  closed: AbortSignal,
  log: Logger,
): AsyncGenerator<readonly IncomingRecord[]> {
  const signal = options.signal ? AbortSignal.any([options.signal, closed]) : closed;
  const key = options.key === undefined ? undefined : Buffer.from(options.key);
  const stalls = new Stalls(log);
  const buffer = new ReadBuffer(stalls, options);
  let fetcher: Fetcher<ReadRange> | undefined;
  const stop = (): void => {
    fetcher?.stop();
    brokers.close();
    buffer.wake();
  };
  signal.addEventListener('abort', stop);
  try {
    const ranges = await locate(brokers, options, signal, stalls);
    fetcher = new Fetcher(brokers, ranges, buffer, log);
    while (!signal.aborted && ranges.some((range) => !range.finished)) {
      const arrival = await buffer.next();
      for (const { cursor, records, next } of arrival?.pages ?? []) {
        const wanted = records.filter(
          (record) => record.offset < cursor.stopAt && (!key || record.key?.equals(key)),
        );
        cursor.position = next;
        if (wanted.length > 0 && !signal.aborted) yield wanted;
      }
      arrival?.done();
    }
    // Ending quietly would pass a part off as the whole.
    if (closed.aborted && !options.follow && !options.signal?.aborted) {
      throw new Unavailable('This Kafka client was closed before the read had ended.');
    }
  } finally {
    signal.removeEventListener('abort', stop);
    stop();
  }
}

/** A follower waits out an outage even before its first record. */
async function locate(
  brokers: Brokers,
  options: ReadOptions,
  signal: AbortSignal,
  stalls: Stalls,
): Promise<ReadRange[]> {
  for (let failures = 0; !signal.aborted; failures++) {
    try {
      const ranges = await rangesFor(brokers, options);
      stalls.clear(options);
      return ranges;
    } catch (error) {
      if (signal.aborted) break;
      if (!options.follow || !(error instanceof Unavailable || codeOf(error) !== undefined)) throw error;
      stalls.report(options, messageOf(error));
      await pause(retryDelayMs(failures), signal);
    }
  }
  return [];
}
