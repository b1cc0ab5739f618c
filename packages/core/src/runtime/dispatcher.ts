import type { Definition } from '../declare/definition.ts';
import { MAX_SAVEPOINTS } from '../engine/apply/group.ts';
import { isOutside, type Job } from '../engine/job.ts';
import { runnerOf } from '../engine/runners/runners.ts';
import { modelOf } from '../kinds/kinds.ts';
import type { Timers } from '../timing.ts';
import { Backlog, type Entry, historyOf, type Mode } from './backlog.ts';
import { type History, Slots } from './slots.ts';
import type { Worker } from './worker.ts';

const DEFAULT_CONCURRENCY = 8;
const MAX_GROUP = 500;
/** How long the next group waits for a lone job. It waits for a group to the end, since groups take turns. */
const PATIENCE_MS = 50;

export interface DispatchOptions {
  readonly groupCommit: boolean;
  /** A transaction may run only one call of users' code, so only set-based forms can share one. */
  readonly onlySetForms: boolean;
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
  #leading: object | undefined;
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
    await Promise.all(this.#running);
  }

  #shares(job: Job): boolean {
    const { groupCommit, onlySetForms } = this.#options;
    // What has failed before is likely to again, and would take its group with it.
    if (!groupCommit || job.task?.attempts || job.task?.deferrals) return false;
    const handler = this.#definition.handlers.get(job.handler);
    return !onlySetForms || !handler || runnerOf(handler).hasSetForm?.(job) === true;
  }

  #pump(): void {
    this.#pumpQueued = false;
    if (this.#stopped || this.#isolating || this.#worker.isWaiting) return;
    const suspects = this.#backlog.anyQueue('isolated');
    if (suspects) return this.#startIsolated(suspects);
    if (!this.#leading && this.#transactions.hasRoom('fresh')) this.#startGroup();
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

  #startGroup(): void {
    const queues = [...this.#backlog.ready('shared')].filter(
      ([name, { fresh }]) => fresh.length > 0 && this.#slotsOf(name, 'shared').hasRoom('fresh'),
    );
    const group = queues.flatMap(([, { fresh }]) => this.#takeShare(fresh, queues.length));
    if (group.length === 0) return;
    const lead = (this.#leading = {});
    const yieldLead = (): void => {
      if (this.#leading === lead) this.#leading = undefined;
    };
    const pass = (): void => {
      yieldLead();
      this.#pump();
    };
    const cancel = group.length === 1 ? this.#timers.after(PATIENCE_MS, pass) : undefined;
    this.#start(group, () => {
      cancel?.();
      yieldLead();
    });
  }

  #takeShare(queue: Entry[], handlers: number): Entry[] {
    let [count, savepoints] = [0, 0];
    for (const { job } of queue) {
      if (count >= MAX_GROUP / handlers || (this.#needsSavepoint(job) && ++savepoints > MAX_SAVEPOINTS))
        break;
      count++;
    }
    return queue.splice(0, count);
  }

  #needsSavepoint(job: Job): boolean {
    const handler = this.#definition.handlers.get(job.handler);
    if (!handler || runnerOf(handler).hasSetForm?.(job)) return false;
    return modelOf(handler.declaration).mayRefuse(job.envelope?.type ?? '');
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
    const running = this.#worker.run(entries).then(({ done, again, later }) => {
      for (const slots of held) slots.free(history);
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
