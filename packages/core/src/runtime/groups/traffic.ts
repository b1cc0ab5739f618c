/** How a participant's groups keep out of each other's way. */
export interface Stance {
  /** The most groups at once, in this instance. */
  readonly lanes: number;
  /** How long a group's handlers may run, as a multiple of what its transaction costs besides. */
  readonly fill: number;
  /** No other instance runs a group meanwhile. */
  readonly takesTurn?: boolean;
}

// Deadlocks grow much faster with the size of groups than with their number, so size gives way first.
const STANCES: readonly [Stance, ...Stance[]] = [
  { lanes: Infinity, fill: 8 },
  { lanes: Infinity, fill: 4 },
  { lanes: Infinity, fill: 2 },
  { lanes: 4, fill: 2 },
  { lanes: 2, fill: 2 },
  { lanes: 1, fill: Infinity },
  { lanes: 1, fill: Infinity, takesTurn: true },
];

const CALM_MS = { least: 1000, most: 30_000 };

/** Lets groups run side by side, and makes them more careful for as long as they collide on users' rows. */
export class Traffic {
  readonly #elapsed: () => number;
  #caution = 0;
  #changedAt = 0;
  /** How long without a collision before a bolder stance is tried. */
  #calmMs = CALM_MS.least;
  #isTrying = false;

  constructor(elapsed: () => number) {
    this.#elapsed = elapsed;
  }

  stance(): Stance {
    while (this.#caution > 0 && this.#elapsed() - this.#changedAt >= this.#calmMs) {
      this.#caution--;
      this.#changedAt += this.#calmMs;
      this.#calmMs = Math.max(CALM_MS.least, this.#calmMs / 2);
      this.#isTrying = true;
    }
    return STANCES[this.#caution] ?? STANCES[0];
  }

  /** A group that began under this stance gave up waiting for a lock. Those that began with it tell nothing new. */
  collided(under: Stance): void {
    if (STANCES.indexOf(under) < this.#caution) return;
    if (this.#isTrying) this.#calmMs = Math.min(CALM_MS.most, this.#calmMs * 4);
    this.#caution = Math.min(STANCES.indexOf(under) + 1, STANCES.length - 1);
    this.#changedAt = this.#elapsed();
    this.#isTrying = false;
  }
}
