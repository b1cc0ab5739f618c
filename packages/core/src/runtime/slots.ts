/** Whether a job is being tried for the first time, or has failed before. */
export type History = 'fresh' | 'failed';

/** Room for jobs at once. Those that have failed before may hang again, so they never get the last quarter. */
export class Slots {
  readonly #limit: number;
  readonly #limitForFailed: number;
  readonly #taken: Record<History, number> = { fresh: 0, failed: 0 };
  #last: History = 'failed';

  constructor(limit: number) {
    this.#limit = limit;
    this.#limitForFailed = Math.max(1, Math.floor((limit * 3) / 4));
  }

  get taken(): number {
    return this.#taken.fresh + this.#taken.failed;
  }

  /** Who gets the next slot when both wait: whichever holds fewer, or else did not get the last one. */
  get order(): readonly History[] {
    const { fresh, failed } = this.#taken;
    const freshFirst = fresh === failed ? this.#last === 'failed' : fresh < failed;
    return freshFirst ? ['fresh', 'failed'] : ['failed', 'fresh'];
  }

  hasRoom(history: History): boolean {
    return this.taken < this.#limit && (history === 'fresh' || this.#taken.failed < this.#limitForFailed);
  }

  take(history: History): void {
    this.#taken[history]++;
    this.#last = history;
  }

  free(history: History): void {
    this.#taken[history]--;
  }
}
