const LONGEST_CONVOY = 32;
/** How often a function must have been seen to send one statement, before others are sent behind it. */
const PROBATION = 30;

/** Learns from one function's runs how many of them should travel in a convoy. */
export class Habit {
  #length: number;

  /** In a convoy a run begins before the one ahead of it has ended. */
  constructor(mayOverlap: boolean) {
    this.#length = mayOverlap ? 1 - PROBATION : -Infinity;
  }

  get length(): number {
    return Math.max(1, this.#length);
  }

  /** A convoy came through. */
  arrived(): void {
    this.#length = Math.min(LONGEST_CONVOY, this.#length + 1);
  }

  /** What was sent behind a refusal or a failure must be sent again, so where those are common, convoys are short. */
  wasCutShort(): void {
    if (this.#length > 1) this.#length >>= 1;
  }

  sentSecondStatement(): void {
    this.#length = -Infinity;
  }
}
