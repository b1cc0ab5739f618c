import type { Definition } from '../declare/definition.ts';
import { MAX_SAVEPOINTS } from '../engine/group.ts';
import { isOutside, type Job, workOf } from '../engine/job.ts';
import { Backlog, type Entry, type Mode } from './backlog.ts';
import type { Worker } from './worker.ts';

export const DEFAULT_CONCURRENCY = 8;
const MAX_GROUP = 500;
/** How long others wait for a lone job before they pass it. A group they wait out, since it has the turn. */
const PATIENCE_MS = 50;

export interface DispatchOptions {
  readonly groupCommit: boolean;
  /** The most transactions at once, over all handlers. */
  readonly maxTransactions: number;
}

/** Decides which jobs run now, and which of them share a transaction. */
export class Dispatcher<Tx> {
  readonly #definition: Definition;
  readonly #worker: Worker<Tx>;
  readonly #options: DispatchOptions;
  readonly #backlog = new Backlog();
  readonly #running = new Set<Promise<void>>();
  readonly #busy = { inside: new Map<string, number>(), outside: new Map<string, number>() };
  #transactions = 0;
  #leading: object | undefined;
  #isolating = false;
  #pumpQueued = false;
  #stopped = false;
  #progressAt = performance.now();

  constructor(definition: Definition, worker: Worker<Tx>, options: DispatchOptions) {
    this.#definition = definition;
    this.#worker = worker;
    this.#options = options;
  }

  /** How long there has been work with none of it finishing. */
  get stalledMs(): number {
    return this.#backlog.size > 0 ? performance.now() - this.#progressAt : 0;
  }

  submit(job: Job, onDone: () => void, isRevoked?: () => boolean): void {
    // What has failed before is likely to again, and would take its group with it.
    const shares = this.#options.groupCommit && !job.task?.attempts && !job.task?.deferrals;
    if (this.#backlog.size === 0) this.#progressAt = performance.now();
    this.#backlog.add({
      job,
      onDone,
      isRevoked,
      mode: isOutside(job) ? 'outside' : shares ? 'shared' : 'alone',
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

  #pump(): void {
    this.#pumpQueued = false;
    if (this.#stopped || this.#isolating || this.#worker.isWaiting) return;
    if (this.#backlog.has('isolated')) return this.#startIsolated();
    if (!this.#leading && this.#hasRoom()) this.#startGroup();
    this.#startEach('alone');
    this.#startEach('outside');
  }

  #startIsolated(): void {
    const entry =
      this.#transactions === 0 &&
      [...this.#backlog.ready('isolated').values()].find((q) => q.length)?.shift();
    if (!entry) return;
    this.#isolating = true;
    this.#start([entry], () => (this.#isolating = false));
  }

  #startGroup(): void {
    const queues = [...this.#backlog.ready('shared')].filter(
      ([name, q]) => q.length > 0 && this.#isFree(name, 'shared'),
    );
    const group = queues.flatMap(([, queue]) => this.#takeShare(queue, queues.length));
    if (group.length === 0) return;
    const lead = (this.#leading = {});
    const yieldLead = (): void => {
      if (this.#leading === lead) this.#leading = undefined;
    };
    const pass = (): void => {
      yieldLead();
      this.#pump();
    };
    const timer = group.length === 1 ? setTimeout(pass, PATIENCE_MS) : undefined;
    this.#start(group, () => {
      clearTimeout(timer);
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
    if (handler?.kind !== 'step' || handler.options.runMany || !handler.options.refuses) return false;
    return workOf(handler, job) === 'run';
  }

  #startEach(mode: Mode): void {
    // One from each handler in turn, so that none takes every connection.
    for (let started = true; started;) {
      started = false;
      for (const [name, queue] of this.#backlog.ready(mode)) {
        const entry = this.#isFree(name, mode) && (mode === 'outside' || this.#hasRoom()) && queue.shift();
        if (entry) this.#start([entry]);
        started ||= Boolean(entry);
      }
    }
  }

  #hasRoom(): boolean {
    return this.#transactions < this.#options.maxTransactions;
  }

  #isFree(name: string, mode: Mode): boolean {
    const limit = this.#definition.handlers.get(name)?.options.concurrency ?? DEFAULT_CONCURRENCY;
    return (this.#busy[mode === 'outside' ? 'outside' : 'inside'].get(name) ?? 0) < limit;
  }

  #start(entries: Entry[], onEnd?: () => void): void {
    const outside = entries[0]?.mode === 'outside';
    const busy = this.#busy[outside ? 'outside' : 'inside'];
    const handlers = new Set(entries.map((entry) => entry.job.handler));
    const count = (change: number): void => {
      for (const name of handlers) busy.set(name, (busy.get(name) ?? 0) + change);
      if (!outside) this.#transactions += change;
    };
    count(1);
    const running = this.#worker.run(entries).then(({ done, again, later }) => {
      count(-1);
      onEnd?.();
      this.#running.delete(running);
      if (done.length > 0) this.#progressAt = performance.now();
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
