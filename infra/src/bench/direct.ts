import type { Transaction } from '@quadrille/core';
import { insertOrders, missing } from '@shop/order/queries';
import type { ServiceName } from '../shop/services.ts';
import type { Books, Style } from './books.ts';
import { closedLoop, openLoop } from './load.ts';
import { award, chargeWallet, markCancelled, markCompleted } from './shops/single-accounts.ts';
import { freeze, release, ship } from './shops/single-stock.ts';
import { orderAt, orderIdAt, SKUS } from './workload.ts';

export const DIRECT_POOL_SIZE = 16;
const WORKER_COUNTS = [16, 32, 64];

/** The baseline: the shop's work as one statement for each step, in one process, with no broker and no recovery. */
export class Direct {
  readonly #books: Books;
  #next = 0;
  #workers = 32;

  constructor(books: Books) {
    this.#books = books;
  }

  /** Warms up, and keeps the number of workers that does best. */
  async tune(seconds: number): Promise<void> {
    await this.saturate(seconds);
    let best = 0;
    for (const workers of WORKER_COUNTS) {
      const rate = await this.saturate(seconds, 'statement', workers);
      if (rate > best) [best, this.#workers] = [rate, workers];
    }
  }

  /** Sagas per second. */
  async saturate(seconds: number, style: Style = 'statement', workers = this.#workers): Promise<number> {
    await this.#books.analyze();
    const began = performance.now();
    const more = (): boolean => performance.now() - began < seconds * 1000;
    const made = await closedLoop(workers, more, async () => (await this.#untilEnding(style))());
    return (made * 1000) / (performance.now() - began);
  }

  /** Milliseconds from begin to ending. As in the shop, shipping comes after the ending. */
  async time(count: number, perSecond: number, style: Style): Promise<number[]> {
    const shipping: Promise<unknown>[] = [];
    const timings = await openLoop(count, perSecond, async () => {
      const rest = await this.#untilEnding(style);
      shipping.push(new Promise(setImmediate).then(rest));
    });
    await Promise.all(shipping);
    return timings;
  }

  /** Returns what is left to do after the ending. */
  async #untilEnding(style: Style): Promise<() => Promise<unknown>> {
    const index = this.#next++;
    const id = orderIdAt(index);
    const request = { id, ...orderAt(index, SKUS) };
    const { customerId, items } = request;
    const step = <Result>(
      service: ServiceName,
      work: (tx: Transaction) => Promise<Result>,
    ): Promise<Result> => this.#books.transaction(service, style, work);

    const { totalCents } = (await step('order', (tx) => insertOrders(tx, [request]))).get(id) ?? missing(id);
    await step('inventory', (tx) => freeze(tx, id, items));
    if (
      !(await step('payment', (tx) =>
        chargeWallet(tx, id, { customerId, amountCents: totalCents, payment: 'wallet' }),
      ))
    ) {
      await step('inventory', (tx) => release(tx, id, items));
      await step('order', (tx) => markCancelled(tx, id, 'The payment was declined.'));
      return async () => {};
    }
    await step('points', (tx) => award(tx, id, { customerId, points: Math.floor(totalCents / 100) }));
    await step('order', (tx) => markCompleted(tx, id));
    return () => step('inventory', (tx) => ship(tx, id, items));
  }
}
