import type { Definition } from '../declare/definition.ts';
import { isOutside, type Job } from '../engine/job.ts';
import { runnerOf } from '../engine/runners/runners.ts';
import type { Timers } from '../timing.ts';
import { Backlog, type Entry, historyOf, type Mode } from './backlog.ts';
import { GroupSize } from './group-size.ts';
import { type History, Slots } from './slots.ts';
import { type Stance, Traffic } from './traffic.ts';
import type { Worker } from './worker.ts';

const DEFAULT_CONCURRENCY = 8;
/** How long jobs that do not fill a group gather behind the one before. */
const PATIENCE_MS = { lone: 50, group: 250 };
/** The least time between two groups that do nothing but bookkeeping. */
const BOOKKEEPING_MS = 50;
/** The longest is under Postgres's default `deadlock_timeout`, so that a group is the one to give way. */
const LOCK_TIMEOUTS_MS = [60, 125, 250];
const LONGEST_LOCK_TIMEOUT_MS = 500;

export interface DispatchOptions {
  readonly groupCommit: boolean;
  /** A transaction may run only one call of users' code, so only set-based forms can share one. */
  readonly onlySetForms: boolean;
  /** Bookkeeping waits for company, and shares a transaction even with group commit off. */
  readonly gathersBookkeeping: boolean;
  /** The most transactions at once, over all handlers. */
  readonly maxTransactions: number;
}

export function concurrencyOf({ handlers }: Definition, handler: string): number {
  return handlers.get(handler)?.options.concurrency ?? DEFAULT_CONCURRENCY;
}

/** Decides which jobs run now, and which of them share a transaction. */
export class Dispatcher<Tx> {
  readonly #definition: Definition;
  readonly #worker: Worker<Tx>;
  readonly #timers: Timers;
  readonly #options: DispatchOptions;
  readonly #backlog = new Backlog();
  readonly #running = new Set<Promise<void>>();
  readonly #slots = { inside: new Map<string, Slots>(), outside: new Map<string, Slots>() };
  readonly #transactions: Slots;
  readonly #size: GroupSize;
  readonly #traffic: Traffic;
  #groups = 0;
  #groupsBegun = 0;
  /** The latest to start from the shared queues, while others should gather behind it. */
  #leading: object | undefined;
  #endRest: (() => void) | undefined;
  #isolating = false;
  #pumpQueued = false;
  #stopped = false;
  #progressAt = 0;

  constructor(definition: Definition, worker: Worker<Tx>, timers: Timers, options: DispatchOptions) {
    this.#definition = definition;
    this.#worker = worker;
    this.#timers = timers;
    this.#options = options;
    this.#transactions = new Slots(options.maxTransactions);
    this.#size = new GroupSize(definition, timers.elapsed);
    this.#traffic = new Traffic(timers.elapsed);
  }

  /** Waiting or running. */
  get jobsInHand(): number {
    return this.#backlog.size;
  }

  /** How long there has been work with none of it finishing. */
  get stalledMs(): number {
    return this.#backlog.size > 0 ? this.#timers.elapsed() - this.#progressAt : 0;
  }

  submit(job: Job, onDone: () => void, isRevoked?: () => boolean): void {
    if (this.#backlog.size === 0) this.#progressAt = this.#timers.elapsed();
    this.#backlog.add({
      job,
      onDone,
      isRevoked,
      mode: isOutside(job) ? 'outside' : this.#shares(job) ? 'shared' : 'alone',
      strikes: 0,
    });
    if (this.#pumpQueued) return;
    // Not a timer: it only lets the rest of the same fetch arrive.
    this.#pumpQueued = true;
    queueMicrotask(() => this.#pump());
  }

  /** Starts nothing more, and waits for what is running. The rest is delivered again later. */
  async stop(): Promise<void> {
    this.#stopped = true;
    this.#endRest?.();
    await Promise.all(this.#running);
  }

  #shares(job: Job): boolean {
    const { groupCommit, onlySetForms } = this.#options;
    // What has failed before is likely to again, and would take its group with it.
    if (job.task?.attempts || job.task?.deferrals) return false;
    if (this.#isBookkeeping(job)) return true;
    if (!groupCommit) return false;
    const handler = this.#definition.handlers.get(job.handler);
    return !onlySetForms || !handler || runnerOf(handler).hasSetForm?.(job) === true;
  }

  #isBookkeeping(job: Job): boolean {
    const handler = this.#options.gathersBookkeeping ? this.#definition.handlers.get(job.handler) : undefined;
    return handler !== undefined && runnerOf(handler).isBookkeeping?.(job) === true;
  }

  #pump(): void {
    this.#pumpQueued = false;
    if (this.#stopped || this.#isolating || this.#worker.isWaiting) return;
    const suspects = this.#backlog.anyQueue('isolated');
    if (suspects) return this.#startIsolated(suspects);
    while (this.#transactions.hasRoom('fresh') && this.#startShared());
    this.#startEach('alone');
    this.#startEach('outside');
  }

  #startIsolated(suspects: Entry[]): void {
    // A transaction is too short for a call in flight to get it blamed twice, so it does not wait for those.
    const company = suspects[0] && isOutside(suspects[0].job) ? this.#running.size : this.#transactions.taken;
    if (company > 0) return;
    this.#isolating = true;
    this.#start(suspects.splice(0, 1), () => (this.#isolating = false));
  }

  /** Starts a group, or a job that is too slow for one. False if there is nothing to start yet. */
  #startShared(): boolean {
    const queues = [...this.#backlog.ready('shared')]
      .filter(([name, { fresh }]) => fresh.length > 0 && this.#slotsOf(name, 'shared').hasRoom('fresh'))
      .map(([, { fresh }]) => fresh);
    const slow = queues.find(([first]) => first && this.#size.isSlow(first.job));
    if (slow) {
      this.#start(slow.splice(0, 1));
      return true;
    }
    const stance = this.#traffic.stance();
    const useful = Math.max(0, ...queues.map(([first]) => (first ? this.#size.lanesFor(first.job) : 0)));
    if (this.#groups >= Math.min(useful, stance.lanes)) return false;
    const budgetMs = this.#size.budgetMs(stance.fill);
    const shares = queues.map((queue) => ({
      queue,
      count: this.#size.share(queue, queues.length, budgetMs),
    }));
    if (shares.every(({ queue, count }) => count === queue.length)) {
      if (this.#leading) return false;
      const canWait = (entry: Entry): boolean =>
        this.#isBookkeeping(entry.job) && !this.#backlog.isAwaited(entry);
      if (queues.every((queue) => queue.every(canWait)) && !this.#beginRest()) return false;
    }
    this.#lead(shares.flatMap(({ queue, count }) => queue.splice(0, count)));
    return true;
  }

  /** False while the last group of bookkeeping is too recent for another. */
  #beginRest(): boolean {
    if (this.#endRest) return false;
    this.#endRest = this.#timers.after(BOOKKEEPING_MS, () => {
      this.#endRest = undefined;
      this.#pump();
    });
    return true;
  }

  #lead(group: Entry[]): void {
    const lead = (this.#leading = {});
    const yieldLead = (): void => {
      if (this.#leading === lead) this.#leading = undefined;
    };
    const cancel = this.#timers.after(PATIENCE_MS[group.length > 1 ? 'group' : 'lone'], () => {
      yieldLead();
      this.#pump();
    });
    this.#start(group, () => {
      cancel();
      yieldLead();
    });
  }

  /** Long enough for a neighbour to commit, and no longer, since a deadlock lasts as long. */
  #lockTimeoutMs({ fill }: Stance): number {
    const neighbourMs = 2 * this.#size.budgetMs(fill);
    return LOCK_TIMEOUTS_MS.find((each) => each >= neighbourMs) ?? LONGEST_LOCK_TIMEOUT_MS;
  }

  #startEach(mode: Mode): void {
    // One from each handler in turn, so that none takes every connection.
    for (let started = true; started;) {
      started = false;
      for (const [name, ready] of this.#backlog.ready(mode)) {
        const slots = this.#slotsOf(name, mode);
        const canStart = (history: History): boolean =>
          ready[history].length > 0 &&
          slots.hasRoom(history) &&
          (mode === 'outside' || this.#transactions.hasRoom(history));
        const next = slots.order.find(canStart);
        if (next) this.#start(ready[next].splice(0, 1));
        started ||= next !== undefined;
      }
    }
  }

  #slotsOf(handler: string, mode: Mode): Slots {
    const all = this.#slots[mode === 'outside' ? 'outside' : 'inside'];
    const slots = all.get(handler) ?? new Slots(concurrencyOf(this.#definition, handler));
    all.set(handler, slots);
    return slots;
  }

  #start(entries: Entry[], onEnd?: () => void): void {
    const [first] = entries;
    if (!first) return;
    const history = historyOf(first);
    const handlers = new Set(entries.map((entry) => entry.job.handler));
    const held = [...handlers].map((name) => this.#slotsOf(name, first.mode));
    if (first.mode !== 'outside') held.push(this.#transactions);
    for (const slots of held) slots.take(history);
    const lanes = entries.length > 1 ? 1 : 0;
    const [before, nth] = [this.#groups, (this.#groupsBegun += lanes)];
    this.#groups += lanes;
    const [stance, began] = [this.#traffic.stance(), this.#timers.elapsed()];
    const group = { takesTurn: stance.takesTurn === true, lockTimeoutMs: this.#lockTimeoutMs(stance) };
    const running = this.#worker.run(entries, group).then(({ done, again, later, collided }) => {
      for (const slots of held) slots.free(history);
      this.#groups -= lanes;
      if (collided) this.#traffic.collided(stance);
      if (first.mode === 'shared' && done.length > 0)
        this.#size.learn(
          done.map(({ job }) => job),
          this.#timers.elapsed() - began,
          before > 0 || this.#groupsBegun > nth,
        );
      onEnd?.();
      this.#running.delete(running);
      if (done.length > 0) this.#progressAt = this.#timers.elapsed();
      for (const entry of done) this.#backlog.finish(entry);
      for (const entry of again) this.#backlog.offer(entry);
      void later?.ready.then(() => {
        for (const entry of later.entries) this.#backlog.offer(entry);
        this.#pump();
      });
      this.#pump();
    });
    this.#running.add(running);
  }
}
