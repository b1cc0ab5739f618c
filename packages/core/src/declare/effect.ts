import type { Duration } from './duration.ts';
import type { Context } from './handler.ts';

/** What a function that talks to the outside world is given. It runs outside any transaction. */
export interface CallContext<Deps> extends Context<Deps> {
  /** The same on every attempt, and for `lookup`. `reverse` has a key of its own. */
  readonly idempotencyKey: string;
  /** Aborts at `expiresAt`. */
  readonly signal: AbortSignal;
  /** When Quadrille stops waiting. Pass it on, if the other side can refuse a late request. */
  readonly expiresAt: Date;
}

export interface EffectTiming {
  /** How long a call, lookup or reversal may take. Default 10 s. */
  readonly timeout?: Duration;
  /**
   * How long after a call expired it could still take effect. Until then "not found" is not
   * believed. Too short loses track of a late success; too long only delays. Default 30 s.
   */
  readonly settle?: Duration;
}
