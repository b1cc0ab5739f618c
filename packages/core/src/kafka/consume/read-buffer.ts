import { messageOf, QuadrilleError } from '../../errors.ts';
import { isMissingTopic } from '../client/brokers.ts';
import type { ReadOptions } from '../../transport/transport.ts';
import type { Stalls } from '../client/stalls.ts';
import { UnreadableBatch } from '../protocol/decode-batches.ts';
import type { CursorPage, Sink } from './fetcher.ts';
import { Pacing } from './pacing.ts';
import type { ReadRange } from './read-range.ts';

/** How long a read that has an end waits for a partition that fails. */
const PATIENCE_MS = 10_000;

interface Arrival {
  readonly pages: readonly CursorPage<ReadRange>[];
  /** Lets that broker be asked for more. */
  done(): void;
}

/** Holds at most one response from each broker until the caller has been through it. */
export class ReadBuffer implements Sink<ReadRange> {
  readonly #stalls: Stalls;
  readonly #follow: boolean;
  readonly #pacing: Pacing<ReadRange> | undefined;
  readonly #arrivals: Arrival[] = [];
  readonly #failingSince = new Map<ReadRange, number>();
  #fatal: { readonly error: unknown } | undefined;
  wake = (): void => {};

  constructor(stalls: Stalls, { follow = false, byTime }: ReadOptions) {
    this.#stalls = stalls;
    this.#follow = follow;
    this.#pacing = byTime ? new Pacing() : undefined;
  }

  /** Undefined when it was woken with nothing to give. */
  async next(): Promise<Arrival | undefined> {
    if (this.#arrivals.length > 0) return this.#arrivals.shift();
    if (this.#fatal) throw this.#fatal.error;
    await new Promise<void>((resolve) => (this.wake = resolve));
    return this.#arrivals.shift();
  }

  choose(ranges: readonly ReadRange[]): readonly ReadRange[] {
    return this.#pacing?.choose(ranges) ?? ranges;
  }

  take(pages: Arrival['pages']): Promise<void> {
    for (const page of pages) this.#pacing?.passed(page);
    return new Promise((done) => {
      this.#arrivals.push({ pages, done });
      this.wake();
    });
  }

  failed(range: ReadRange, error: unknown): void {
    const since = this.#failingSince.get(range) ?? performance.now();
    this.#failingSince.set(range, since);
    if (this.#follow) {
      if (isMissingTopic(error)) range.restartAt(0);
      this.#stalls.report(range, messageOf(error));
    } else if (
      error instanceof UnreadableBatch ||
      error instanceof QuadrilleError ||
      performance.now() - since > PATIENCE_MS
    ) {
      this.#fatal = { error };
      this.wake();
    }
  }

  fetched(range: ReadRange): void {
    this.#failingSince.delete(range);
    this.#stalls.clear(range);
  }
}
