import { isOutside, type Job } from '../engine/job.ts';

/** How a job is to be run: in a group, in its own transaction, with nothing else running, or outside. */
export type Mode = 'shared' | 'alone' | 'isolated' | 'outside';

export interface Entry {
  readonly job: Job;
  /** Another instance has taken over, and will be given the same event. */
  readonly isRevoked?: () => boolean;
  readonly onDone: () => void;
  mode: Mode;
  /** Groups that failed with it in them, or locks that it could not get alone. */
  strikes: number;
}

/** Jobs in memory. Of each saga only the oldest is ready, so that its events run one at a time. */
export class Backlog {
  readonly #behind = new Map<string, Entry[]>();
  readonly #ready: Record<Mode, Map<string, Entry[]>> = {
    shared: new Map(),
    alone: new Map(),
    isolated: new Map(),
    outside: new Map(),
  };
  #size = 0;

  /** Every job that is not done, whether it is waiting or running. */
  get size(): number {
    return this.#size;
  }

  add(entry: Entry): void {
    this.#size++;
    const { sagaId } = entry.job;
    // A slow call must not keep its saga's undo from being remembered.
    if (isOutside(entry.job)) return this.offer(entry);
    if (this.#behind.get(sagaId)?.push(entry)) return;
    this.#behind.set(sagaId, []);
    this.offer(entry);
  }

  /** Makes an entry ready, or ready again. */
  offer(entry: Entry): void {
    const queues = this.#ready[entry.mode];
    if (!queues.get(entry.job.handler)?.push(entry)) queues.set(entry.job.handler, [entry]);
  }

  /** Each handler's ready entries, oldest first. The caller removes those that it takes. */
  ready(mode: Mode): Map<string, Entry[]> {
    return this.#ready[mode];
  }

  has(mode: Mode): boolean {
    for (const queue of this.#ready[mode].values()) if (queue.length > 0) return true;
    return false;
  }

  finish(entry: Entry): void {
    this.#size--;
    entry.onDone();
    if (isOutside(entry.job)) return;
    const next = this.#behind.get(entry.job.sagaId)?.shift();
    if (next) this.offer(next);
    else this.#behind.delete(entry.job.sagaId);
  }
}
