export class OutOfStates extends Error {}

/** Bounds the time and memory that one flow may take, by counting and not by the clock. */
export class Budget {
  readonly limit: number;
  #spent = 0;

  constructor(limit: number) {
    this.limit = limit;
  }

  get spent(): number {
    return this.#spent;
  }

  spend(): void {
    if (this.#spent >= this.limit) throw new OutOfStates();
    this.#spent += 1;
  }
}
