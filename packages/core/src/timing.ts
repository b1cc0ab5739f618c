import { setTimeout as sleep } from 'node:timers/promises';

/** Where the runtime gets its time, in milliseconds. */
export interface Clock {
  /** Since the epoch. */
  readonly now: () => number;
  /** Since some moment. It never goes back. */
  readonly elapsed: () => number;
  /** Returns what cancels it. */
  readonly after: (milliseconds: number, run: () => void) => () => void;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  elapsed: () => performance.now(),
  after(milliseconds, run) {
    const timer = setTimeout(run, milliseconds);
    return () => clearTimeout(timer);
  },
};

/** The wait after `failures` in a row: doubling, capped, and spread so that instances do not act as one. */
export function backoffMs(failures: number, longestMs = 5000, firstMs = 50, random = Math.random): number {
  return Math.min(longestMs, firstMs * 2 ** Math.min(failures, 20)) * (0.5 + random() / 2);
}

/** Resolves after the time on the real clock, or as soon as `signal` aborts. */
export async function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  await sleep(milliseconds, undefined, { signal }).catch(() => {});
}

/** Every way in which the runtime waits, on the clock that it was handed. */
export class Timers {
  readonly elapsed: Clock['elapsed'];
  readonly after: Clock['after'];
  readonly #random: () => number;

  constructor({ elapsed, after }: Clock, random: () => number) {
    this.elapsed = elapsed;
    this.after = after;
    this.#random = random;
  }

  backoffMs(failures: number, longestMs?: number, firstMs?: number): number {
    return backoffMs(failures, longestMs, firstMs, this.#random);
  }

  /** Resolves after the time, or as soon as `signal` aborts. */
  pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      if (signal?.aborted) return resolve();
      const end = (): void => {
        cancel();
        signal?.removeEventListener('abort', end);
        resolve();
      };
      const cancel = this.after(milliseconds, end);
      signal?.addEventListener('abort', end);
    });
  }

  /** Waits for `work`, but no longer than this. */
  async within(milliseconds: number, work: Promise<unknown>): Promise<void> {
    const over = new AbortController();
    await Promise.race([work, this.pause(milliseconds, over.signal)]).finally(() => over.abort());
  }

  loop(work: () => Promise<number>): Loop {
    return new Loop(this, work);
  }
}

/** Runs `work` again and again, never twice at once. `work` returns the wait until its next run, and never throws. */
export class Loop {
  readonly #timers: Timers;
  readonly #work: () => Promise<number>;
  #cancel: (() => void) | undefined;
  #dueAt = Infinity;
  #running: Promise<void> | undefined;
  #stopped = false;

  constructor(timers: Timers, work: () => Promise<number>) {
    this.#timers = timers;
    this.#work = work;
  }

  /** Brings the next run forward to at most this far away. */
  wake(milliseconds = 0): void {
    const dueAt = this.#timers.elapsed() + milliseconds;
    if (this.#stopped || dueAt >= this.#dueAt) return;
    this.#dueAt = dueAt;
    if (!this.#running) this.#schedule();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    this.#cancel?.();
    await this.#running;
  }

  #schedule(): void {
    this.#cancel?.();
    if (this.#stopped || this.#dueAt === Infinity) return;
    const waitMs = Math.max(0, this.#dueAt - this.#timers.elapsed());
    this.#cancel = this.#timers.after(waitMs, () => void (this.#running = this.#run()));
  }

  async #run(): Promise<void> {
    this.#dueAt = Infinity;
    const waitMs = await this.#work();
    this.#dueAt = Math.min(this.#dueAt, this.#timers.elapsed() + waitMs);
    this.#running = undefined;
    this.#schedule();
  }
}

export const systemTimers: Timers = new Timers(systemClock, Math.random);
