import type { Definition } from '../declare/definition.ts';
import { MAX_SAVEPOINTS } from '../engine/apply/batches.ts';
import { isOutside, type Job } from '../engine/job.ts';
import { runnerOf } from '../engine/runners/runners.ts';
import type { Timers } from '../timing.ts';
import { Backlog, type Entry, historyOf, type Mode } from './backlog.ts';
import { type Group, Groups } from './groups/groups.ts';
import type { Rush } from './rush.ts';
import { type History, Slots } from './slots.ts';
import type { Worker } from './worker.ts';

const DEFAULT_CONCURRENCY = 8;
/** The most plain handlers that may refuse and still share a commit. */
const FULL_GROUP = MAX_SAVEPOINTS;

export interface DispatchOptions {
  readonly groupCommit: boolean;
  /** A transaction may run only one call of users' code, so only set-based forms can share one. */
  readonly onlySetForms: boolean;
  /** Bookkeeping waits for company, and shares a transaction even with group commit off. */
  readonly gathersBookkeeping: boolean;
  /** The most transactions at once, over all handlers. */
  readonly maxTransactions: number;
  readonly rush: Rush;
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
  readonly #groups: Groups;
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
    const canWait = (entry: Entry): boolean =>
      this.#isBookkeeping(entry.job) && !this.#backlog.isAwaited(entry);
    this.#groups = new Groups(definition, timers, canWait, () => this.#pump());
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
    const mode = isOutside(job) ? 'outside' : this.#shares(job) ? 'shared' : 'alone';
    const leaveRush = this.#isPartOfRush(job, mode) ? this.#options.rush.join() : undefined;
    this.#backlog.add({ job, onDone, leaveRush, isRevoked, mode, strikes: 0 });
    if (this.#pumpQueued) return;
    // Not a timer: it only lets the rest of the same fetch arrive.
    this.#pumpQueued = true;
    queueMicrotask(() => this.#pump());
  }

  /** Starts nothing more, and waits for what is running. The rest is delivered again later. */
  async stop(): Promise<void> {
    this.#stopped = true;
    this.#groups.stop();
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

  /** A job that may share a transaction needs a commit of its own only once the next group is full. */
  #isPartOfRush(job: Job, mode: Mode): boolean {
    if (mode !== 'shared') return mode === 'alone';
    return this.#backlog.size >= FULL_GROUP && !this.#isBookkeeping(job);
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
    this.#startGroups();
    this.#startEach('alone');
    this.#startEach('outside');
  }

  #startIsolated(suspects: Entry[]): void {
    // A transaction is too short for a call in flight to get it blamed twice, so it does not wait for those.
    const company = suspects[0] && isOutside(suspects[0].job) ? this.#running.size : this.#transactions.taken;
    if (company > 0) return;
    this.#isolating = true;
    this.#start({ entries: suspects.splice(0, 1), end: () => (this.#isolating = false) });
  }

  #startGroups(): void {
    while (this.#transactions.hasRoom('fresh')) {
      const queues = [...this.#backlog.ready('shared')]
        .filter(([name, { fresh }]) => fresh.length > 0 && this.#slotsOf(name, 'shared').hasRoom('fresh'))
        .map(([, { fresh }]) => fresh);
      const group = this.#groups.next(queues);
      if (!group) return;
      this.#start(group);
    }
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
        if (next) this.#start({ entries: ready[next].splice(0, 1) });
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

  #start({ entries, run, end }: Pick<Group, 'entries'> & Partial<Group>): void {
    const [first] = entries;
    if (!first) return;
    const history = historyOf(first);
    const handlers = new Set(entries.map((entry) => entry.job.handler));
    const held = [...handlers].map((name) => this.#slotsOf(name, first.mode));
    if (first.mode !== 'outside') held.push(this.#transactions);
    for (const slots of held) slots.take(history);
    const running = this.#worker.run(entries, run).then((result) => {
      const { done, again, later } = result;
      for (const slots of held) slots.free(history);
      end?.(result);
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
