import type { Definition } from '../declare/definition.ts';
import { MAX_SAVEPOINTS, TIME_CAP_MS } from '../engine/apply/group.ts';
import { type Job, workOf } from '../engine/job.ts';
import { runnerOf } from '../engine/runners/runners.ts';
import { modelOf } from '../kinds/kinds.ts';
import type { Entry } from './backlog.ts';

const MAX_GROUP = 500;
/** In a group of fewer, a wait for a row could not be told from a slow handler. */
const MIN_GROUP = 3;
/** A handler that takes longer gains nothing from sharing a commit, and would keep its company waiting. */
const SLOW_MS = 50;
/** About what a handler costs this process. Time beyond that is spent waiting, and another group can use it. */
const WORKING_MS = 0.7;
const REMEASURE_MS = 3000;

/** Measures handlers and transactions, and says from that how many jobs should share one, and how many to run at once. */
export class GroupSize {
  readonly #definition: Definition;
  /** By handler and work. Only what runs once for each saga is measured. */
  readonly #handlerMs = new Map<string, number>();
  readonly #elapsed: () => number;
  #overheadMs: number | undefined;
  #measuredAt = -Infinity;

  constructor(definition: Definition, elapsed: () => number) {
    this.#definition = definition;
    this.#elapsed = elapsed;
  }

  /**
   * Learns from a transaction that committed. Groups that run together slow each other down, which would
   * call for still more of them. So only one that had no company can raise an estimate.
   */
  learn(jobs: readonly Job[], totalMs: number, hadCompany: boolean): void {
    const next = (estimate: number | undefined, sample: number): number => {
      if (estimate === undefined) return sample;
      // Slow to rise, since a stall says little about the next time.
      return estimate + (sample - estimate) * (sample < estimate ? 0.5 : hadCompany ? 0 : 0.2);
    };
    if (!hadCompany) this.#measuredAt = this.#elapsed();
    const timings = new Map<string, number[]>();
    let overheadMs = totalMs;
    for (const job of jobs) {
      if (job.tookMs === undefined) continue;
      overheadMs -= job.tookMs;
      const key = this.#keyOf(job);
      if (key !== undefined && !timings.get(key)?.push(job.tookMs)) timings.set(key, [job.tookMs]);
    }
    this.#overheadMs = next(this.#overheadMs, Math.max(0, overheadMs));
    for (const [key, all] of timings) {
      // The median leaves out the one that waited for another group's row.
      const median = all.toSorted((a, b) => a - b)[(all.length - 1) >> 1] ?? 0;
      this.#handlerMs.set(key, next(this.#handlerMs.get(key), median));
    }
  }

  /** How long a group's handlers may run in all. */
  budgetMs(fill: number): number {
    return Math.min(TIME_CAP_MS, fill * (this.#overheadMs || Infinity));
  }

  /** How many groups of such jobs keep this process busy. Now and then it is one, so as to measure that one. */
  lanesFor(job: Job): number {
    if (this.#elapsed() - this.#measuredAt > REMEASURE_MS) return 1;
    return Math.max(1, Math.round(this.#costOf(job) / WORKING_MS));
  }

  isSlow(job: Job): boolean {
    return this.#costOf(job) > SLOW_MS;
  }

  /** How many from the front of one handler's queue fit in a group that this many handlers share. */
  share(queue: readonly Entry[], handlers: number, budgetMs: number): number {
    let [count, savepoints, plannedMs] = [0, 0, 0];
    for (const { job } of queue) {
      const costMs = this.#costOf(job);
      const overruns = (plannedMs += costMs) > budgetMs / handlers && count >= MIN_GROUP;
      if (overruns || costMs > SLOW_MS || count >= MAX_GROUP / handlers) break;
      if (this.#needsSavepoint(job) && ++savepoints > MAX_SAVEPOINTS) break;
      count++;
    }
    return count;
  }

  #costOf(job: Job): number {
    const key = this.#keyOf(job);
    return key === undefined ? 0 : (this.#handlerMs.get(key) ?? 0);
  }

  #keyOf(job: Job): string | undefined {
    const handler = this.#definition.handlers.get(job.handler);
    if (!handler || runnerOf(handler).hasSetForm?.(job)) return undefined;
    return `${job.handler} ${workOf(handler, job)}`;
  }

  #needsSavepoint(job: Job): boolean {
    const handler = this.#definition.handlers.get(job.handler);
    if (!handler || runnerOf(handler).hasSetForm?.(job)) return false;
    return modelOf(handler.declaration).mayRefuse(job.envelope?.type ?? '');
  }
}
