import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@quadrille/core/internal/text';
import type { OrderView } from '../shop/client.ts';
import { persist } from './persist.ts';
import type { PlannedOrder } from './system.ts';

/** A frozen instance takes a connection and says nothing. A busy one gets longer with each try. */
const ANSWER_WITHIN_MS = { first: 2500, longest: 15_000 };
const MAX_WAITING = 500;

/** What one customer was told. */
export interface Receipt {
  readonly order: PlannedOrder;
  readonly id: string;
  /** The answer to their cancellation. */
  ending?: 'completed' | 'cancelled';
}

/** Sends each request to one instance after another until it is answered, so what was accepted is known exactly. */
export class Customers {
  readonly receipts: Receipt[] = [];
  /** Requests that were refused, or never answered. */
  readonly failures: string[] = [];
  readonly #urls: readonly string[];
  readonly #signal: AbortSignal;
  readonly #waiting = new Set<Promise<void>>();
  #requests = 0;

  constructor(urls: readonly string[], signal: AbortSignal) {
    this.#urls = urls;
    this.#signal = signal;
  }

  get waiting(): number {
    return this.#waiting.size;
  }

  /** Does not wait for the answer, unless too many are waiting already. */
  async place(order: PlannedOrder): Promise<void> {
    while (this.#waiting.size >= MAX_WAITING) await sleep(50, undefined, { signal: this.#signal });
    const visit = this.#visit(order)
      .catch((error: unknown) => void this.failures.push(`${order.key} failed: ${messageOf(error)}`))
      .finally(() => this.#waiting.delete(visit));
    this.#waiting.add(visit);
  }

  async finish(): Promise<void> {
    await Promise.all(this.#waiting);
  }

  async #visit(order: PlannedOrder): Promise<void> {
    const placed = await this.#post('/orders', [202], {
      headers: { 'content-type': 'application/json', 'idempotency-key': order.key },
      body: JSON.stringify(order.request),
    });
    const receipt: Receipt = { order, id: (JSON.parse(placed.text) as OrderView).id };
    this.receipts.push(receipt);
    if (order.cancelAfterMs === undefined) return;
    await sleep(order.cancelAfterMs, undefined, { signal: this.#signal });
    const { status } = await this.#post(`/orders/${receipt.id}/cancel`, [200, 202, 409]);
    // With 202, the saga's pivot has yet to decide.
    if (status !== 202) receipt.ending = status === 200 ? 'cancelled' : 'completed';
  }

  async #post(
    path: string,
    expected: number[],
    init?: RequestInit,
  ): Promise<{ status: number; text: string }> {
    const first = this.#requests++;
    const answer = await persist(this.#signal, async (failures) => {
      const url = this.#urls[(first + failures) % this.#urls.length] + path;
      const patience = Math.min(ANSWER_WITHIN_MS.first * (1 + failures), ANSWER_WITHIN_MS.longest);
      const response = await fetch(url, {
        ...init,
        method: 'POST',
        signal: AbortSignal.timeout(patience),
      });
      const text = await response.text();
      if (response.status >= 500) throw new Error(`POST ${path} answered ${response.status}: ${text}`);
      return { status: response.status, text };
    });
    if (expected.includes(answer.status)) return answer;
    throw new Error(`POST ${path} answered ${answer.status}: ${answer.text}`);
  }
}
