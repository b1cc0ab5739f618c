const LONGEST_LINGER_MS = 250;

/**
 * Counts the transactions that are running or waiting to, each for a commit of its own. While there
 * are several, their events gather, since a request to Kafka costs far more than a record does.
 */
export class Rush {
  readonly #elapsed: () => number;
  readonly #onOver: () => void;
  #inHand = 0;
  #tookMs = 0;

  constructor(elapsed: () => number, onOver: () => void) {
    this.#elapsed = elapsed;
    this.#onOver = onOver;
  }

  /** How long events that are committed now may wait: as long as work is taking anyway, from its arrival to its end. */
  get lingerMs(): number {
    return this.#inHand > 1 ? Math.min(LONGEST_LINGER_MS, this.#tookMs) : 0;
  }

  /** Returns what to call when it has ended. */
  join(): () => void {
    const arrivedAt = this.#elapsed();
    this.#inHand++;
    return () => {
      this.#tookMs = --this.#inHand > 0 ? this.#elapsed() - arrivedAt : 0;
      if (this.#inHand === 0) this.#onOver();
    };
  }
}
