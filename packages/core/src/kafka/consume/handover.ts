import type { Delivery, SubscribeOptions } from '../../transport/transport.ts';
import type { CursorPage } from './fetcher.ts';
import type { OwnedPartition } from './owned-partition.ts';

const MAX_UNSETTLED = 5000;
const MAX_UNSETTLED_BYTES = 32 * 1024 * 1024;

interface Turn {
  readonly page: CursorPage<OwnedPartition>;
  taken: number;
}

/** Hands fetched records to the subscriber as fast as it settles them, and no faster. */
export class Handover {
  readonly #onDeliveries: SubscribeOptions['onDeliveries'];
  readonly #maxUnsettled: number;
  #unsettled = 0;
  #bytes = 0;
  readonly #waiting: { readonly ticket: number; readonly wake: () => void }[] = [];
  #tickets = 0;
  #fullSince: number | undefined;

  constructor({ onDeliveries, maxUnsettled = MAX_UNSETTLED }: SubscribeOptions) {
    this.#onDeliveries = onDeliveries;
    this.#maxUnsettled = maxUnsettled;
  }

  get unsettled(): number {
    return this.#unsettled;
  }

  /** How long records have waited for room with nothing settling, in milliseconds. */
  get blockedFor(): number {
    return this.#fullSince === undefined ? 0 : performance.now() - this.#fullSince;
  }

  /** Resolves once every record is handed over, or the signal has aborted. */
  async take(pages: readonly CursorPage<OwnedPartition>[], signal: AbortSignal): Promise<void> {
    const turns = pages.map((page) => ({ page, taken: 0 }));
    while (turns.length > 0) {
      // Each topic is fetched apart. One that wakes to find the room taken keeps its place in the line.
      const ticket = this.#tickets++;
      while (this.isFull && !signal.aborted) await this.#room(ticket, signal);
      if (signal.aborted) return;
      const deliveries = this.#fill(turns);
      try {
        if (deliveries.length > 0) this.#onDeliveries(deliveries);
      } catch (error) {
        // Nobody may be holding them, so they are fetched again.
        for (const { cursor } of pages) cursor.revoke();
        for (const delivery of deliveries) delivery.settle();
        throw error;
      }
    }
  }

  release(size: number): void {
    this.#unsettled--;
    this.#bytes -= size;
    this.#fullSince = undefined;
    if (this.#waiting.length === 0) return;
    for (const { wake } of this.#waiting.splice(0).toSorted((a, b) => a.ticket - b.ticket)) wake();
  }

  get isFull(): boolean {
    return this.#unsettled >= this.#maxUnsettled || this.#bytes >= MAX_UNSETTLED_BYTES;
  }

  /** Shares the room among the partitions, and remembers whose turn is next. */
  #fill(turns: Turn[]): Delivery[] {
    const deliveries: Delivery[] = [];
    const share = Math.ceil((this.#maxUnsettled - this.#unsettled) / turns.length);
    for (let turn; !this.isFull && (turn = turns.shift());) {
      const { cursor, records, sizes, next } = turn.page;
      for (let left = share, record; left > 0 && !this.isFull && (record = records[turn.taken]); left--) {
        const size = sizes[turn.taken++] ?? 0;
        deliveries.push(cursor.deliver(record, size));
        this.#unsettled++;
        this.#bytes += size;
      }
      if (turn.taken < records.length) turns.push(turn);
      else cursor.position = next;
    }
    return deliveries;
  }

  #room(ticket: number, signal: AbortSignal): Promise<void> {
    this.#fullSince ??= performance.now();
    return new Promise((resolve) => {
      const wake = (): void => {
        signal.removeEventListener('abort', wake);
        resolve();
      };
      signal.addEventListener('abort', wake);
      this.#waiting.push({ ticket, wake });
    });
  }
}
