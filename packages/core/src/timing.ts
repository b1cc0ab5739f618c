import { setTimeout as sleep } from 'node:timers/promises';

/** The wait after `failures` in a row: doubling, capped, and spread so that instances do not act as one. */
export function backoffMs(failures: number, longestMs = 5000, firstMs = 50): number {
  return Math.min(longestMs, firstMs * 2 ** Math.min(failures, 20)) * (0.5 + Math.random() / 2);
}

/** Resolves after the time, or as soon as `signal` aborts. */
export async function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  await sleep(milliseconds, undefined, { signal }).catch(() => {});
}

/** Waits for `work`, but no longer than this. */
export async function within(milliseconds: number, work: Promise<unknown>): Promise<void> {
  const over = new AbortController();
  await Promise.race([work, pause(milliseconds, over.signal)]).finally(() => over.abort());
}

/** Runs `work` again and again, never twice at once. `work` returns the wait until its next run, and never throws. */
export class Loop {
  readonly #work: () => Promise<number>;
  #timer: NodeJS.Timeout | undefined;
  #dueAt = Infinity;
  #running: Promise<void> | undefined;
  #stopped = false;

  constructor(work: () => Promise<number>) {
    this.#work = work;
  }

  /** Brings the next run forward to at most this far away. */
  wake(milliseconds = 0): void {
    const dueAt = performance.now() + milliseconds;
    if (this.#stopped || dueAt >= this.#dueAt) return;
    this.#dueAt = dueAt;
    if (!this.#running) this.#schedule();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    clearTimeout(this.#timer);
    await this.#running;
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    if (this.#stopped || this.#dueAt === Infinity) return;
    this.#timer = setTimeout(
      () => void (this.#running = this.#run()),
      Math.max(0, this.#dueAt - performance.now()),
    );
  }

  async #run(): Promise<void> {
    this.#dueAt = Infinity;
    const waitMs = await this.#work();
    this.#dueAt = Math.min(this.#dueAt, performance.now() + waitMs);
    this.#running = undefined;
    this.#schedule();
  }
}
