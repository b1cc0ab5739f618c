import { type Appetite, takeDue } from '../engine/due.ts';
import type { Job } from '../engine/job.ts';
import type { Activity, Setup } from '../engine/setup.ts';
import { DEFAULT_CONCURRENCY, type Dispatcher } from './dispatcher.ts';
import { backoffMs, Loop } from '../timing.ts';
import type { Troubles } from './troubles.ts';

const POLL_MS = 1000;
/** While something is due that this instance has no room for, or already has in hand. */
const BUSY_POLL_MS = 100;
const MAX_DEADLINES_IN_HAND = 500;
/** Enough to keep a handler busy, and few enough to start within their lease. */
const TASKS_PER_SLOT = 4;

/** How many retries of one handler may be out at once. It drops to one at `Unavailable`, and grows with each success. */
class Window {
  readonly #limit: number;
  #size: number;
  #failures = 0;
  #closedUntil = 0;

  constructor(limit: number) {
    this.#limit = limit;
    this.#size = limit;
  }

  get size(): number {
    return performance.now() < this.#closedUntil ? 0 : this.#size;
  }

  shrink(): void {
    this.#size = 1;
    if (performance.now() >= this.#closedUntil)
      this.#closedUntil = performance.now() + backoffMs(++this.#failures, 1000);
  }

  grow(): void {
    this.#size = Math.min(this.#limit, this.#size + 1);
    this.#failures = 0;
    this.#closedUntil = 0;
  }
}

/** Feeds the dispatcher the retries, calls, timeouts and deadlines whose time has come. */
export class Scheduler<Tx> implements Appetite {
  readonly #setup: Setup<Tx>;
  readonly #dispatcher: Dispatcher<Tx>;
  readonly #troubles: Troubles;
  readonly #polling = new Loop(() => this.#poll());
  readonly #inHand = new Set<Job>();
  readonly #windows = new Map<string, Window>();
  #behind = false;

  constructor(setup: Setup<Tx>, dispatcher: Dispatcher<Tx>, troubles: Troubles) {
    this.#setup = setup;
    this.#dispatcher = dispatcher;
    this.#troubles = troubles;
    for (const { name, options } of setup.definition.handlers.values()) {
      this.#windows.set(name, new Window(TASKS_PER_SLOT * (options.concurrency ?? DEFAULT_CONCURRENCY)));
    }
    this.#polling.wake();
  }

  wake(milliseconds: number): void {
    if (milliseconds < POLL_MS) this.#polling.wake(milliseconds);
  }

  /** Keeps a dependency that has just come back from meeting every retry at once. */
  observe({ handler, action, cause }: Activity): void {
    if (cause?.kind === 'unavailable') this.#windows.get(handler)?.shrink();
    else if (!cause && action !== 'skip') this.#windows.get(handler)?.grow();
  }

  room(handler: string, what: 'task' | 'deadline'): number {
    const limit = what === 'task' ? (this.#windows.get(handler)?.size ?? 0) : MAX_DEADLINES_IN_HAND;
    return limit - this.inHand(handler, what).length;
  }

  inHand(handler: string, what: 'task' | 'deadline'): string[] {
    const jobs = [...this.#inHand].filter((job) => job.handler === handler);
    return jobs.flatMap(({ task, sagaId }) => (what === 'task' ? (task?.id ?? []) : task ? [] : sagaId));
  }

  stop(): Promise<void> {
    return this.#polling.stop();
  }

  async #poll(): Promise<number> {
    try {
      const { jobs, nextIn } = await takeDue(this.#setup, this);
      this.#troubles.end('database');
      for (const job of jobs) {
        this.#inHand.add(job);
        this.#dispatcher.submit(job, () => this.#finish(job));
      }
      this.#behind = nextIn <= 0;
      return this.#behind ? BUSY_POLL_MS : Math.min(POLL_MS, nextIn + 1);
    } catch (error) {
      this.#troubles.begin('database', error);
      return POLL_MS;
    }
  }

  #finish(job: Job): void {
    this.#inHand.delete(job);
    if (this.#behind) this.#polling.wake(this.#inHand.size === 0 ? 0 : 10);
  }
}
