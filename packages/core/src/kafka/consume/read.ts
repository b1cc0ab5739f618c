import type { Logger } from 'pino';
import { Unavailable } from '../../errors.ts';
import type { IncomingRecord, ReadOptions } from '../../transport/transport.ts';
import { codeOf } from '../client/api.ts';
import type { Brokers } from '../client/brokers.ts';
import { backOffMs, sleep } from '../client/retry.ts';
import { messageOf, Troubles } from '../client/troubles.ts';
import { UnreadableBatch } from '../protocol/decode-batches.ts';
import { type CursorPage, Fetcher, type Sink } from './fetcher.ts';
import { rangesFor, type ReadRange } from './read-range.ts';

/** How long a read that has an end waits for a partition that fails. */
const PATIENCE_MS = 10_000;

/** Reads by plain fetches, in no consumer group. It owns `brokers`, and closes them. */
export async function* read(
  brokers: Brokers,
  options: ReadOptions,
  closed: AbortSignal,
  log: Logger,
): AsyncGenerator<readonly IncomingRecord[]> {
  const signal = options.signal ? AbortSignal.any([options.signal, closed]) : closed;
  const key = options.key === undefined ? undefined : Buffer.from(options.key);
  const troubles = new Troubles(log);
  const inbox = new Inbox(troubles, options.follow === true);
  let fetcher: Fetcher<ReadRange> | undefined;
  const stop = (): void => {
    fetcher?.stop();
    brokers.close();
    inbox.wake();
  };
  signal.addEventListener('abort', stop);
  try {
    const ranges = await locate(brokers, options, signal, troubles);
    fetcher = new Fetcher(brokers, ranges, inbox, log);
    while (!signal.aborted && ranges.some((range) => !range.finished)) {
      const arrival = await inbox.next();
      for (const { cursor, records, next } of arrival?.pages ?? []) {
        const wanted = records.filter(
          (record) => record.offset < cursor.stopAt && (!key || record.key?.equals(key)),
        );
        cursor.position = next;
        if (wanted.length > 0 && !signal.aborted) yield wanted;
      }
      arrival?.done();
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
  troubles: Troubles,
): Promise<ReadRange[]> {
  for (let failures = 0; !signal.aborted; failures++) {
    try {
      const ranges = await rangesFor(brokers, options);
      troubles.clear(options);
      return ranges;
    } catch (error) {
      if (signal.aborted) break;
      if (!options.follow || !(error instanceof Unavailable || codeOf(error) !== undefined)) throw error;
      troubles.report(options, messageOf(error));
      await sleep(backOffMs(failures), signal);
    }
  }
  return [];
}

interface Arrival {
  readonly pages: readonly CursorPage<ReadRange>[];
  /** Lets that broker be asked for more. */
  done(): void;
}

/** Holds at most one response from each broker until the caller has been through it. */
class Inbox implements Sink<ReadRange> {
  readonly #troubles: Troubles;
  readonly #follow: boolean;
  readonly #arrivals: Arrival[] = [];
  readonly #failingSince = new Map<ReadRange, number>();
  #fatal: { readonly error: unknown } | undefined;
  wake = (): void => {};

  constructor(troubles: Troubles, follow: boolean) {
    this.#troubles = troubles;
    this.#follow = follow;
  }

  /** Undefined when it was woken with nothing to give. */
  async next(): Promise<Arrival | undefined> {
    if (this.#arrivals.length > 0) return this.#arrivals.shift();
    if (this.#fatal) throw this.#fatal.error;
    await new Promise<void>((resolve) => (this.wake = resolve));
    return this.#arrivals.shift();
  }

  take(pages: Arrival['pages']): Promise<void> {
    return new Promise((done) => {
      this.#arrivals.push({ pages, done });
      this.wake();
    });
  }

  failed(range: ReadRange, error: unknown): void {
    const since = this.#failingSince.get(range) ?? performance.now();
    this.#failingSince.set(range, since);
    if (this.#follow) this.#troubles.report(range, messageOf(error));
    else if (error instanceof UnreadableBatch || performance.now() - since > PATIENCE_MS) {
      this.#fatal = { error };
      this.wake();
    }
  }

  fetched(range: ReadRange): void {
    this.#failingSince.delete(range);
    this.#troubles.clear(range);
  }
}
