import { isOutside, type Job } from '../engine/job.ts';
import { rowIdOf } from '../store/states.ts';
import type { History } from './slots.ts';

/** How a job is to be run: in a group, in its own transaction, with nothing else running, or outside. */
export type Mode = 'shared' | 'alone' | 'isolated' | 'outside';

export interface Entry {
  readonly job: Job;
  /** Another instance has taken over, and will be given the same event. */
  readonly isRevoked?: () => boolean;
  readonly onDone: () => void;
  readonly leaveRush?: () => void;
  mode: Mode;
  /** Groups that failed with it in them, or locks that it could not get alone. */
  strikes: number;
  /** Its last try alone seemed to meet an outage, and yet Postgres took a write straight afterwards. */
  doubted?: boolean;
}

/** One handler's entries that are ready to run in one mode, oldest first. */
export type Ready = Record<History, Entry[]>;

/** A group has no slots to share out, so all that may join one count as fresh. */
export function historyOf({ job, mode }: Entry): History {
  return job.task?.cause && mode !== 'shared' ? 'failed' : 'fresh';
}

/** Jobs in memory. Of each saga, or each ask of a plan, only the oldest is ready, so that its events run one at a time. */
export class Backlog {
  readonly #behind = new Map<string, Entry[]>();
  readonly #ready: Record<Mode, Map<string, Ready>> = {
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
    const sagaId = rowIdOf(entry.job);
    // A slow call must not keep its saga's undo from being remembered.
    if (isOutside(entry.job)) return this.offer(entry);
    if (this.#behind.get(sagaId)?.push(entry)) return;
    this.#behind.set(sagaId, []);
    this.offer(entry);
  }

  /** Makes an entry ready, or ready again. */
  offer(entry: Entry): void {
    const handlers = this.#ready[entry.mode];
    const ready = handlers.get(entry.job.handler) ?? { fresh: [], failed: [] };
    handlers.set(entry.job.handler, ready);
    ready[historyOf(entry)].push(entry);
  }

  /** Each handler's ready entries. The caller removes those that it takes. */
  ready(mode: Mode): Map<string, Ready> {
    return this.#ready[mode];
  }

  /** Any one of this mode's queues that is not empty. */
  anyQueue(mode: Mode): Entry[] | undefined {
    for (const { fresh, failed } of this.#ready[mode].values()) {
      if (fresh.length + failed.length > 0) return fresh.length > 0 ? fresh : failed;
    }
    return undefined;
  }

  /** Whether another job of its saga waits for this one. */
  isAwaited({ job }: Entry): boolean {
    return Boolean(this.#behind.get(rowIdOf(job))?.length);
  }

  finish(entry: Entry): void {
    this.#size--;
    entry.leaveRush?.();
    entry.onDone();
    if (isOutside(entry.job)) return;
    const next = this.#behind.get(rowIdOf(entry.job))?.shift();
    if (next) this.offer(next);
    else this.#behind.delete(rowIdOf(entry.job));
  }
}
