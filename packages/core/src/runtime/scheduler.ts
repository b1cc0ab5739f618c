import { type Capacity, type DueJob, type Source, takeDue } from '../engine/intake/due.ts';
import type { Setup } from '../engine/setup.ts';
import type { Activity } from '../telemetry/activity.ts';
import { concurrencyOf, type Dispatcher } from './dispatcher.ts';
import type { Loop } from '../timing.ts';
import type { Troubles } from '../telemetry/troubles.ts';

const POLL_MS = 1000;
/** While something is due that this instance has no room for, or already has in hand. */
const BUSY_POLL_MS = 100;
const MAX_DEADLINES_IN_HAND = 500;
/** Enough to keep a handler busy, and few enough to start within their lease. */
const TASKS_PER_SLOT = 4;

/**
 * Feeds the dispatcher the retries, calls, timeouts and deadlines whose time has come. Each source has
 * room of its own, so that no number of failing or redriven tasks keeps another from being claimed.
 */
export class Scheduler<Tx> implements Capacity {
  readonly #setup: Setup<Tx>;
  readonly #dispatcher: Dispatcher<Tx>;
  readonly #troubles: Troubles;
  readonly #polling: Loop;
  readonly #inHand = new Set<DueJob>();
  /** How many deferred tasks each handler may have out at once, once it has thrown `Unavailable`. */
  readonly #windows = new Map<string, number>();
  #behind = false;

  constructor(setup: Setup<Tx>, dispatcher: Dispatcher<Tx>, troubles: Troubles) {
    this.#setup = setup;
    this.#polling = setup.timers.loop(() => this.#poll());
    this.#dispatcher = dispatcher;
    this.#troubles = troubles;
    this.#polling.wake();
  }

  wake(milliseconds: number): void {
    if (milliseconds < POLL_MS) this.#polling.wake(milliseconds);
  }

  /** Keeps a dependency that has just come back from meeting every retry at once: each success lets one more out. */
  observe({ handler, action, cause }: Activity): void {
    const window = this.#windows.get(handler);
    if (cause?.kind === 'unavailable') this.#windows.set(handler, 1);
    else if (window && !cause && action !== 'skip') this.#windows.set(handler, window + 1);
  }

  room(handler: string, source: Source): number {
    let room = this.#limitOf(handler, source);
    for (const job of this.#inHand) if (job.handler === handler && job.source === source) room--;
    return room;
  }

  inHand(handler: string, what: 'task' | 'deadline'): string[] {
    const jobs = [...this.#inHand].filter((job) => job.handler === handler);
    return jobs.flatMap(({ task, sagaId }) => (what === 'task' ? (task?.id ?? []) : task ? [] : sagaId));
  }

  stop(): Promise<void> {
    return this.#polling.stop();
  }

  #limitOf(handler: string, source: Source): number {
    if (source === 'deadline') return MAX_DEADLINES_IN_HAND;
    const limit = TASKS_PER_SLOT * concurrencyOf(this.#setup.definition, handler);
    return source === 'deferred' ? Math.min(limit, this.#windows.get(handler) ?? limit) : limit;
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

  #finish(job: DueJob): void {
    this.#inHand.delete(job);
    if (this.#behind) this.#polling.wake(this.#inHand.size === 0 ? 0 : 10);
  }
}
