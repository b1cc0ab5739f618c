import type { Outcome, Transaction } from '@quadrille/core';
import { inventory } from '@shop/inventory';
import { order } from '@shop/order';
import { insertOrders, missing } from '@shop/order/queries';
import { payment } from '@shop/payment';
import { points } from '@shop/points';
import type { ServiceName } from '../shop/services.ts';
import type { Books } from './books.ts';
import { closedLoop } from './load.ts';
import { handlerOf } from './shops/own-handlers.ts';
import { orderAt, orderIdAt, SKUS } from './workload.ts';

/** As large as the largest group. */
const BATCH = 500;
/** One for each database, so that none need stand idle. */
export const LIMIT_WORKERS = 4;

const [origin, stock, wallets, accounts] = [
  handlerOf(order),
  handlerOf(inventory),
  handlerOf(payment),
  handlerOf(points),
];

/** What batching alone gives: the shop's set-based handlers called in one process, with no broker and no recovery. */
export class Limit {
  readonly #books: Books;
  placed = 0;

  constructor(books: Books) {
    this.#books = books;
  }

  /** Sagas per second. */
  async saturate(seconds: number): Promise<number> {
    await this.#books.analyze();
    const began = performance.now();
    const more = (): boolean => performance.now() - began < seconds * 1000;
    const batches = await closedLoop(LIMIT_WORKERS, more, () => this.#batch());
    return (batches * BATCH * 1000) / (performance.now() - began);
  }

  async #batch(): Promise<void> {
    const first = (this.placed += BATCH) - BATCH;
    const orders = Array.from({ length: BATCH }, (_, index) => ({
      id: orderIdAt(first + index),
      ...orderAt(first + index, SKUS),
    }));
    const prices = await this.#books.transaction('order', 'statement', (tx) => insertOrders(tx, orders));
    const created = orders.map(({ id, ...data }) => ({
      sagaId: id,
      data: { ...data, totalCents: (prices.get(id) ?? missing(id)).totalCents },
    }));

    const frozen = await this.#step('inventory', stock.runMany, created);
    const charged = await this.#step('payment', wallets.runMany, frozen);
    await this.#step('points', accounts.runMany, charged);
    await this.#call('order', origin.complete.runMany, charged);

    const paid = new Set(charged.map(({ sagaId }) => sagaId));
    const held = frozen.map(({ sagaId, data }) => ({
      sagaId,
      done: data,
      reason: 'The payment was declined.',
    }));
    const declined = held.filter(({ sagaId }) => !paid.has(sagaId));
    const sold = held.filter(({ sagaId }) => paid.has(sagaId));
    if (stock.confirmMany) await this.#call('inventory', stock.confirmMany, sold);
    await this.#call('inventory', stock.undo.runMany, declined);
    await this.#call('order', origin.cancel.runMany, declined);
  }

  /** Returns the sagas that succeeded, with the data that the next step would get. */
  async #step(
    service: ServiceName,
    runMany: (context: object) => Promise<Outcome[]>,
    sagas: readonly { readonly sagaId: string }[],
  ): Promise<{ sagaId: string; data: unknown }[]> {
    const outcomes = await this.#call(service, runMany, sagas);
    return sagas.flatMap(({ sagaId }, index) => {
      const outcome = outcomes[index];
      return outcome?.outcome === 'succeeded' ? [{ sagaId, data: outcome.data }] : [];
    });
  }

  #call<Result>(
    service: ServiceName,
    runMany: (context: { tx: Transaction; sagas: readonly object[] }) => Promise<Result>,
    sagas: readonly object[],
  ): Promise<Result> {
    return this.#books.transaction(service, 'block', (tx) => runMany({ tx, sagas }));
  }
}
