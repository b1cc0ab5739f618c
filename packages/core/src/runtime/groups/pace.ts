/** About what a handler costs this process. Time beyond that is spent waiting, and another group can use it. */
const WORKING_MS = 0.7;
/** More groups at once than have been paying their way, to find out whether more would. */
const HEADROOM = 1.5;

/** Moves an estimate towards a sample. It is slow to rise, since a stall says little about the next time. */
export function smoothed(estimate: number | undefined, sample: number): number {
  return estimate === undefined ? sample : estimate + (sample - estimate) * (sample < estimate ? 0.5 : 0.2);
}

/** How long one of a handler's functions takes for a saga, and what running several groups of it at once gains. */
export class Pace {
  #ms: number | undefined;
  #aloneMs: number | undefined;
  #speedUp: number | undefined;

  /** As things are now. */
  get ms(): number {
    return this.#ms ?? 0;
  }

  /** Groups that run together slow each other down, so this goes by one that ran alone. */
  get aloneMs(): number {
    return this.#aloneMs ?? 0;
  }

  get lanes(): number {
    return Math.max(
      1,
      Math.round(Math.min(this.aloneMs / WORKING_MS, HEADROOM * (this.#speedUp ?? Infinity))),
    );
  }

  /** `together` counts the groups that were running, with this one. */
  learn(timings: readonly number[], together: number): void {
    // The median leaves out the one that waited for another group's row.
    const median = timings.toSorted((a, b) => a - b)[(timings.length - 1) >> 1] ?? 0;
    this.#ms = smoothed(this.#ms, median);
    if (together === 1 || median < (this.#aloneMs ?? Infinity))
      this.#aloneMs = smoothed(this.#aloneMs, median);
    if (together === 1 || median === 0) return;
    const speedUp = Math.max(1, together * Math.min(1, this.aloneMs / median));
    this.#speedUp = (speedUp + (this.#speedUp ?? speedUp)) / 2;
  }
}
