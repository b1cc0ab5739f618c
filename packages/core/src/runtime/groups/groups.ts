import type { Definition } from '../../declare/definition.ts';
import type { GroupRun } from '../../engine/apply/group.ts';
import type { Timers } from '../../timing.ts';
import type { Entry } from '../backlog.ts';
import type { Result } from '../worker.ts';
import { GroupSize } from './size.ts';
import { Traffic } from './traffic.ts';

/** How long jobs that do not fill a group gather behind the one before. */
const PATIENCE_MS = { lone: 50, group: 250 };
/** The least time between two groups that no saga waits for. */
const REST_MS = 50;
const LOCK_TIMEOUTS_MS = [60, 125, 250];
/** Under Postgres's default `deadlock_timeout`, so that a group is the one to give way. */
const LONGEST_LOCK_TIMEOUT_MS = 500;

export interface Group {
  readonly entries: Entry[];
  readonly run: GroupRun;
  readonly end: (result: Result) => void;
}

/** Decides which of the jobs that may share a transaction do so, and when. */
export class Groups {
  readonly #timers: Timers;
  readonly #canWait: (entry: Entry) => boolean;
  readonly #onRoom: () => void;
  readonly #size: GroupSize;
  readonly #traffic: Traffic;
  /** Groups of more than one, with the most that have been running together since each began. */
  readonly #running = new Set<{ together: number }>();
  /** The latest to begin, while others should gather behind it. */
  #leading: Group | undefined;
  #endRest: (() => void) | undefined;

  /** `onRoom` says that `next` may have a group, though no job has come or gone. */
  constructor(
    definition: Definition,
    timers: Timers,
    canWait: (entry: Entry) => boolean,
    onRoom: () => void,
  ) {
    this.#timers = timers;
    this.#canWait = canWait;
    this.#onRoom = onRoom;
    this.#size = new GroupSize(definition, timers.elapsed);
    this.#traffic = new Traffic(timers.elapsed);
  }

  /** Takes what should begin now from the front of each handler's queue. A job that is too slow to share comes alone. */
  next(queues: readonly Entry[][]): Group | undefined {
    const slow = queues.find(([first]) => first && this.#size.isSlow(first.job));
    if (slow) return this.#begin(slow.splice(0, 1));
    const { lanes, fill } = this.#traffic.stance();
    const useful = Math.max(0, ...queues.map(([first]) => (first ? this.#size.lanesFor(first.job) : 0)));
    if (this.#running.size >= Math.min(useful, lanes)) return undefined;

    const budgetMs = this.#size.budgetMs(fill);
    const counts = queues.map((queue) => this.#size.share(queue, queues.length, budgetMs));
    const isFull = queues.some((queue, index) => queue.length !== counts[index]);
    if (!isFull && this.#leading) return undefined;
    if (!isFull && queues.every((queue) => queue.every(this.#canWait)) && !this.#beginRest())
      return undefined;
    return this.#lead(this.#begin(queues.flatMap((queue, index) => queue.splice(0, counts[index]))));
  }

  stop(): void {
    this.#endRest?.();
  }

  #begin(entries: Entry[]): Group {
    const [stance, began] = [this.#traffic.stance(), this.#timers.elapsed()];
    const company = { together: this.#running.size + 1 };
    if (entries.length > 1) {
      for (const each of this.#running.add(company))
        each.together = Math.max(each.together, company.together);
    }
    // Long enough for a neighbour to commit, and no longer, since a deadlock lasts as long.
    const waitMs = 2 * this.#size.budgetMs(stance.fill);
    const lockTimeoutMs = LOCK_TIMEOUTS_MS.find((each) => each >= waitMs) ?? LONGEST_LOCK_TIMEOUT_MS;
    const end = ({ done, collided }: Result): void => {
      this.#running.delete(company);
      if (collided) this.#traffic.collided(stance);
      const jobs = done.map(({ job }) => job);
      if (jobs.length > 0) this.#size.learn(jobs, this.#timers.elapsed() - began, company.together);
    };
    return { entries, run: { takesTurn: stance.takesTurn === true, lockTimeoutMs }, end };
  }

  #lead(group: Group): Group {
    this.#leading = group;
    const yieldLead = (): void => {
      if (this.#leading === group) this.#leading = undefined;
    };
    const cancel = this.#timers.after(PATIENCE_MS[group.entries.length > 1 ? 'group' : 'lone'], () => {
      yieldLead();
      this.#onRoom();
    });
    const end = (result: Result): void => {
      cancel();
      yieldLead();
      group.end(result);
    };
    return { ...group, end };
  }

  /** False while the last rest has not ended. */
  #beginRest(): boolean {
    if (this.#endRest) return false;
    this.#endRest = this.#timers.after(REST_MS, () => {
      this.#endRest = undefined;
      this.#onRoom();
    });
    return true;
  }
}
