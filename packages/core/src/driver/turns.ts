import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate as afterMicrotasks } from 'node:timers/promises';
import type { Undertaking } from '../engine/setup.ts';
import type { Clock } from '../timing.ts';

/** `routine` is all that the runtime does besides jobs and publishing: claims, sweeps, commands and the like. */
export type Purpose = Undertaking | { readonly kind: 'routine' };

/** One thing that an instance is about to do to the world. Turns of one run of a job share their `purpose`. */
export interface Turn {
  readonly kind: 'transaction' | 'statement' | 'send' | 'request';
  readonly purpose: Purpose;
}

interface Waiting extends Turn {
  /** Returns what lets the instance go on. */
  readonly take: () => Promise<() => void>;
}

interface Timer {
  readonly at: number;
  readonly purpose: Purpose | undefined;
  readonly run: () => void;
}

const ROUTINE: Purpose = { kind: 'routine' };
/** Unset for callers from outside the runtime, and inside a turn. Neither waits for one. */
const current = new AsyncLocalStorage<{ purpose: Purpose } | undefined>();

/**
 * Holds an instance still. Its timers fire, and it reaches a database, a log or the outside world,
 * only when it is told to. Between those it runs on microtasks alone, so the same turns give the same run.
 */
export class Turns {
  readonly clock: Clock;
  /** What the last turn or look-up to fail threw. */
  lastError: unknown;
  readonly #timers = new Set<Timer>();
  readonly #lookUps = new Set<Promise<unknown>>();
  #waiting: Waiting[] = [];
  #ended = false;

  constructor(now: () => number) {
    this.clock = {
      now,
      elapsed: now,
      after: (milliseconds, run) => {
        const timer = { at: now() + milliseconds, purpose: current.getStore()?.purpose, run };
        this.#timers.add(timer);
        return () => this.#timers.delete(timer);
      },
    };
  }

  /** Oldest first. */
  get waiting(): readonly Turn[] {
    return this.#ended ? [] : this.#waiting;
  }

  /** Runs the runtime's own code, which must wait for its turns. */
  inside<Result>(run: () => Result): Result {
    return current.run({ purpose: ROUTINE }, run);
  }

  for<Result>(purpose: Purpose, work: () => Promise<Result>): Promise<Result> {
    const context = { purpose };
    return current.run(context, work).finally(() => (context.purpose = ROUTINE));
  }

  /** Does `work` when its turn is taken. The turn lasts until `work` settles, or `overdue` resolves. */
  wait<Result>(
    kind: Turn['kind'],
    work: () => Promise<Result>,
    overdue?: () => Promise<void>,
  ): Promise<Result> {
    const purpose = current.getStore()?.purpose;
    if (!purpose) return work();
    return new Promise((resolve) => {
      const take = (): Promise<() => void> => {
        const result = current.run(undefined, async () => work());
        const settled = result.catch((error: unknown) => (this.lastError = error));
        const giveUp = (): void => {
          resolve(result);
          this.#fire((timer) => timer.purpose === purpose);
        };
        return Promise.race([
          settled.then(() => () => resolve(result)),
          ...(overdue ? [overdue().then(() => giveUp)] : []),
        ]);
      };
      this.#waiting.push({ kind, purpose, take });
    });
  }

  /** For a question whose answer no other instance can change, and which therefore needs no turn. */
  lookUp<Result>(answer: Promise<Result>): Promise<Result> {
    const settled = answer.catch((error: unknown) => (this.lastError = error));
    this.#lookUps.add(settled);
    return answer.finally(() => this.#lookUps.delete(settled));
  }

  /** Resolves once the instance has done this, and is still again. */
  async take(turn: Turn): Promise<void> {
    const found = this.#waiting.find((each) => each === turn);
    this.#waiting = this.#waiting.filter((each) => each !== turn);
    const goOn = await found?.take();
    if (!this.#ended) goOn?.();
    await this.untilStill();
  }

  async fireTimers(): Promise<void> {
    while (this.#fire(({ at }) => at <= this.clock.now())) await this.untilStill();
  }

  async untilStill(): Promise<void> {
    do await Promise.all(this.#lookUps).then(() => afterMicrotasks());
    while (this.#lookUps.size > 0);
  }

  /** The instance does nothing more, not even with the result of the turn in hand. */
  end(): void {
    this.#ended = true;
  }

  #fire(matches: (timer: Timer) => boolean): boolean {
    const due = this.#ended ? [] : [...this.#timers].filter(matches).toSorted((a, b) => a.at - b.at);
    for (const timer of due) if (this.#timers.delete(timer)) this.inside(timer.run);
    return due.length > 0;
  }
}
