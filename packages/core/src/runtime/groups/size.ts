import type { Definition } from '../../declare/definition.ts';
import { MAX_SAVEPOINTS } from '../../engine/apply/batches.ts';
import { TIME_CAP_MS } from '../../engine/apply/group.ts';
import { type Job, workOf } from '../../engine/job.ts';
import { runnerOf } from '../../engine/runners/runners.ts';
import { modelOf } from '../../kinds/kinds.ts';
import type { Entry } from '../backlog.ts';
import { Pace, smoothed } from './pace.ts';

const MAX_GROUP = 500;
/** In a group of fewer, a wait for a row could not be told from a slow handler. */
const MIN_GROUP = 3;
/** A handler that takes longer gains nothing from sharing a commit, and would keep its company waiting. */
const SLOW_MS = 50;
const REMEASURE_MS = 3000;

/** Measures handlers and transactions, and says from that how many jobs should share one, and how many to run at once. */
export class GroupSize {
  readonly #definition: Definition;
  /** By handler and work. Only what runs once for each saga is measured. */
  readonly #paces = new Map<string, Pace>();
  readonly #elapsed: () => number;
  #overheadMs: number | undefined;
  #measuredAt = -Infinity;

  constructor(definition: Definition, elapsed: () => number) {
    this.#definition = definition;
    this.#elapsed = elapsed;
  }

  /** Learns from a transaction that committed. `together` counts the groups that were running, with this one. */
  learn(jobs: readonly Job[], totalMs: number, together: number): void {
    if (together === 1) this.#measuredAt = this.#elapsed();
    const timings = new Map<Pace, number[]>();
    let overheadMs = totalMs;
    for (const job of jobs) {
      if (job.tookMs === undefined) continue;
      overheadMs -= job.tookMs;
      const pace = this.#paceOf(job);
      if (pace && !timings.get(pace)?.push(job.tookMs)) timings.set(pace, [job.tookMs]);
    }
    this.#overheadMs = smoothed(this.#overheadMs, Math.max(0, overheadMs));
    for (const [pace, all] of timings) pace.learn(all, together);
  }

  /** How long a group's handlers may run in all. */
  budgetMs(fill: number): number {
    return Math.min(TIME_CAP_MS, fill * (this.#overheadMs || Infinity));
  }

  /** How many groups of such jobs keep this process busy. Now and then it is one, so as to measure that one. */
  lanesFor(job: Job): number {
    return this.#elapsed() - this.#measuredAt > REMEASURE_MS ? 1 : (this.#paceOf(job)?.lanes ?? 1);
  }

  isSlow(job: Job): boolean {
    return (this.#paceOf(job)?.aloneMs ?? 0) > SLOW_MS;
  }

  /** How many from the front of one handler's queue fit in a group that this many handlers share. */
  share(queue: readonly Entry[], handlers: number, budgetMs: number): number {
    let [count, savepoints, plannedMs] = [0, 0, 0];
    for (const { job } of queue) {
      const { ms = 0, aloneMs = 0 } = this.#paceOf(job) ?? {};
      const overruns = (plannedMs += ms) > budgetMs / handlers && count >= MIN_GROUP;
      if (overruns || aloneMs > SLOW_MS || count >= MAX_GROUP / handlers) break;
      if (this.#needsSavepoint(job) && ++savepoints > MAX_SAVEPOINTS) break;
      count++;
    }
    return count;
  }

  #paceOf(job: Job): Pace | undefined {
    const handler = this.#definition.handlers.get(job.handler);
    if (!handler || runnerOf(handler).hasSetForm?.(job)) return undefined;
    const key = `${job.handler} ${workOf(handler, job)}`;
    if (!this.#paces.has(key)) this.#paces.set(key, new Pace());
    return this.#paces.get(key);
  }

  #needsSavepoint(job: Job): boolean {
    const handler = this.#definition.handlers.get(job.handler);
    if (!handler || runnerOf(handler).hasSetForm?.(job)) return false;
    return modelOf(handler.declaration).mayRefuse(job.envelope?.type ?? '');
  }
}
