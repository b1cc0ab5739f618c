import { setMaxListeners } from 'node:events';
import { type IncomingRecord, Unavailable } from '@quadrille/core';
import { kafkaParts as parts } from '@quadrille/core/internal/cluster';
import type { Logger } from 'pino';
import { Fetcher } from './fetcher.ts';
import type { Logs } from './logs.ts';

/** Reads by plain fetches, in no consumer group. It owns `logs`, and closes them. */
export async function* read(
  logs: Logs,
  options: parts.ReadOptions,
  closed: AbortSignal,
  log: Logger,
): AsyncGenerator<readonly IncomingRecord[]> {
  const done = new AbortController();
  const signal = AbortSignal.any([done.signal, closed, ...(options.signal ? [options.signal] : [])]);
  setMaxListeners(0, signal);
  const key = options.key === undefined ? undefined : Buffer.from(options.key);
  const stalls = new parts.Stalls(log);
  const buffer = new parts.ReadBuffer(stalls, options);
  signal.addEventListener('abort', () => {
    logs.close();
    buffer.wake();
  });
  try {
    const ranges = await locate(logs, options, signal, stalls);
    new Fetcher(logs, buffer, signal, log).start(ranges);
    while (!signal.aborted && ranges.some((range) => !range.finished)) {
      const arrival = await buffer.next();
      for (const { cursor, records, next } of arrival?.pages ?? []) {
        const wanted = records.filter(
          (each) => each.offset < cursor.stopAt && (!key || each.key?.equals(key)),
        );
        cursor.position = next;
        if (wanted.length > 0 && !signal.aborted) yield wanted;
      }
      arrival?.done();
    }
    if (closed.aborted && !options.follow && !options.signal?.aborted)
      throw new Unavailable('This Kafka client was closed before the read had ended.');
  } finally {
    done.abort();
  }
}

/** A follower waits out an outage even before its first record. */
async function locate(
  logs: Logs,
  options: parts.ReadOptions,
  signal: AbortSignal,
  stalls: parts.Stalls,
): Promise<parts.ReadRange[]> {
  for (let failures = 0; !signal.aborted; failures++) {
    try {
      const ranges: parts.ReadRange[] = [];
      for (const topic of new Set(options.topics)) ranges.push(...(await rangesOf(logs, topic, options)));
      stalls.clear(options);
      return ranges.filter(({ finished }) => !finished);
    } catch (error) {
      if (signal.aborted) break;
      if (!options.follow || !(error instanceof Unavailable)) throw error;
      stalls.report(options, error.message);
      await parts.pause(parts.retryDelayMs(failures), signal);
    }
  }
  return [];
}

async function rangesOf(logs: Logs, topic: string, options: parts.ReadOptions): Promise<parts.ReadRange[]> {
  const { key, from, follow } = options;
  // The end is taken first, so that a record written in between is not stepped over.
  const lasts = await logs.offsetsAt(topic, 'stable');
  const firsts = await logs.offsetsAt(topic, typeof from === 'object' ? from : 'start');
  return lasts.flatMap((last, partition) => {
    if (key !== undefined && partition !== parts.partitionForKey(key, lasts.length)) return [];
    if (options.partition !== undefined && partition !== options.partition) return [];
    const first = firsts[partition] ?? -1;
    const asked = typeof from === 'function' ? from(topic, partition) : undefined;
    const position = from === 'end' || first < 0 ? last : Math.max(asked ?? 0, first);
    return [new parts.ReadRange({ topic, partition }, position, follow ? Infinity : last)];
  });
}
