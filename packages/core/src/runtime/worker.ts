import { messageOf } from '../errors.ts';
import { Contention, DatabaseUnavailable } from '../database/errors.ts';
import type { Engine } from '../engine/engine.ts';
import { failureOf, falseOutage } from '../engine/unit/failure.ts';
import { alone, applyGroup, type GroupRun } from '../engine/apply/group.ts';
import type { Entry } from './backlog.ts';
import type { CrashGuard } from './crash-guard.ts';
import type { DatabaseWatch } from './database-watch.ts';
import type { Troubles } from '../telemetry/troubles.ts';

const MAX_STRIKES = 2;
const STALL_MS = 1000;

export interface Result {
  readonly done: Entry[];
  /** To be run again as soon as there is room. */
  readonly again: Entry[];
  /** To be run again once whatever stopped them may have passed. */
  later?: { readonly entries: Entry[]; ready: Promise<void> };
  /** Their group gave up waiting for a lock. */
  collided?: boolean;
}

/** Runs entries once, and sorts them by what should happen next. No outage is ever a job's failure. */
export class Worker<Tx> {
  readonly #engine: Engine<Tx>;
  readonly #guard: CrashGuard;
  readonly #watch: DatabaseWatch<Tx>;
  readonly #troubles: Troubles;
  readonly #stopping: AbortSignal;
  #recovery: Promise<void> | undefined;

  constructor(
    engine: Engine<Tx>,
    guard: CrashGuard,
    watch: DatabaseWatch<Tx>,
    troubles: Troubles,
    stopping: AbortSignal,
  ) {
    this.#engine = engine;
    this.#guard = guard;
    this.#watch = watch;
    this.#troubles = troubles;
    this.#stopping = stopping;
  }

  /** True while the database is down, when nothing should be started. */
  get isWaiting(): boolean {
    return this.#recovery !== undefined;
  }

  run(entries: readonly Entry[], group: GroupRun = alone()): Promise<Result> {
    const jobs = entries.map(({ job }) => job);
    return this.#engine.setup.undertake({ kind: 'work', jobs }, () => this.#run(entries, group));
  }

  async #run(entries: readonly Entry[], group: GroupRun): Promise<Result> {
    const result: Result = { done: [], again: [] };
    let runnable = await this.#prepare(entries, result);
    try {
      if (this.#guard.watches(runnable)) {
        const { cleared, suspects } = await this.#guard.mark(runnable);
        result.again.push(...suspects);
        runnable = cleared;
        await this.#apply(cleared, group, result).finally(() => this.#guard.unmark(cleared));
      } else await this.#apply(runnable, group, result);
    } catch (error) {
      this.#putOff(runnable, result, error);
    }
    return result;
  }

  async #prepare(entries: readonly Entry[], result: Result): Promise<Entry[]> {
    const current: Entry[] = [];
    for (const entry of entries) (entry.isRevoked?.() ? result.done : current).push(entry);
    const prepared = await Promise.allSettled(current.map((entry) => this.#engine.prepare(entry.job)));
    const outage = prepared.find((each) => each.status === 'rejected');
    if (!outage) {
      if (current.some((entry) => entry.job.decoded)) this.#troubles.end('schema registry');
      return current;
    }
    this.#troubles.begin('schema registry', outage.reason);
    const stalled = current.filter((_, index) => prepared[index]?.status === 'rejected');
    result.later = { entries: stalled, ready: this.#engine.setup.timers.pause(STALL_MS, this.#stopping) };
    return current.filter((_, index) => prepared[index]?.status === 'fulfilled');
  }

  async #apply(entries: readonly Entry[], group: GroupRun, result: Result): Promise<void> {
    const [first] = entries;
    if (!first) return;
    try {
      const jobs = entries.map((entry) => entry.job);
      const postponed = new Set(
        entries.length > 1 ? await applyGroup(this.#engine.setup, jobs, group) : await this.#handle(first),
      );
      for (const entry of entries) (postponed.has(entry.job) ? result.again : result.done).push(entry);
    } catch (error) {
      if (error instanceof DatabaseUnavailable && !(await this.#watch.canWrite())) throw error;
      result.collided = entries.length > 1 && error instanceof Contention;
      if (entries.length > 1) for (const entry of entries) this.#strikeInGroup(entry, error, group);
      else if (error instanceof Contention) this.#strikeAlone(first, error);
      else if (error instanceof DatabaseUnavailable && !first.job.failure) this.#doubt(first, error);
      else throw error;
      result.again.push(...entries);
    }
  }

  async #handle({ job }: Entry): Promise<never[]> {
    await this.#engine.handle(job);
    return [];
  }

  #strikeInGroup(entry: Entry, error: unknown, { culprit, takesTurn }: GroupRun): void {
    // Groups grow more careful with each collision, and strikes begin to count when they take turns.
    if (error instanceof Contention && !takesTurn && culprit !== entry.job) return;
    const blameless = error instanceof Contention || (culprit && culprit !== entry.job);
    if (++entry.strikes < MAX_STRIKES && blameless) return;
    if (culprit === entry.job || !culprit) {
      const about = { reason: messageOf(error), sagaId: entry.job.sagaId };
      this.#engine.setup.log.debug(about, 'a group failed; running singly');
    }
    entry.mode = 'alone';
    entry.strikes = 0;
  }

  /** A lock that stays taken must not hold a connection and an offset for ever. */
  #strikeAlone(entry: Entry, error: Contention): void {
    if (++entry.strikes >= MAX_STRIKES && !entry.job.answer) entry.job.failure ??= failureOf(error);
  }

  /** Once may be a connection that was lost. Twice, and the job is parked so that it holds nobody up. */
  #doubt(entry: Entry, error: DatabaseUnavailable): void {
    if (entry.doubted) entry.job.failure = falseOutage(error, entry.job);
    entry.doubted = !entry.doubted;
  }

  #putOff(entries: Entry[], result: Result, error: unknown): void {
    let ready: Promise<void>;
    if (error instanceof DatabaseUnavailable) {
      for (const entry of entries) entry.doubted = false;
      ready = this.#recovery ??= this.#watch
        .untilWritable(this.#stopping)
        .then(() => (this.#recovery = undefined));
    } else {
      this.#engine.setup.log.error(
        { err: error, sagaId: entries[0]?.job.sagaId },
        'cannot store the outcome of a job',
      );
      ready = this.#engine.setup.timers.pause(STALL_MS, this.#stopping);
    }
    result.later = { entries: [...(result.later?.entries ?? []), ...entries], ready };
  }
}
