import { Contention, DatabaseUnavailable } from '../database/errors.ts';
import type { Engine } from '../engine/engine.ts';
import { failureOf } from '../engine/failure.ts';
import { applyGroup, type GroupProgress } from '../engine/group.ts';
import type { Entry } from './backlog.ts';
import type { CrashGuard } from './crash-guard.ts';
import { backoffMs, pause } from '../timing.ts';
import type { Troubles } from './troubles.ts';

const MAX_STRIKES = 2;
const STALL_MS = 1000;

export interface Result {
  readonly done: Entry[];
  /** To be run again as soon as there is room. */
  readonly again: Entry[];
  /** To be run again once whatever stopped them may have passed. */
  later?: { readonly entries: Entry[]; ready: Promise<void> };
}

/** Runs entries once, and sorts them by what should happen next. No outage is ever a job's failure. */
export class Worker<Tx> {
  readonly #engine: Engine<Tx>;
  readonly #guard: CrashGuard;
  readonly #troubles: Troubles;
  readonly #stopping: AbortSignal;
  #recovery: Promise<void> | undefined;

  constructor(engine: Engine<Tx>, guard: CrashGuard, troubles: Troubles, stopping: AbortSignal) {
    this.#engine = engine;
    this.#guard = guard;
    this.#troubles = troubles;
    this.#stopping = stopping;
  }

  /** True while the database is down, when nothing should be started. */
  get isWaiting(): boolean {
    return this.#recovery !== undefined;
  }

  async run(entries: readonly Entry[]): Promise<Result> {
    const result: Result = { done: [], again: [] };
    let runnable = await this.#prepare(entries, result);
    try {
      if (this.#guard.watches(runnable)) {
        const { cleared, suspects } = await this.#guard.mark(runnable);
        result.again.push(...suspects);
        runnable = cleared;
        await this.#apply(cleared, result).finally(() => this.#guard.unmark(cleared));
      } else await this.#apply(runnable, result);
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
    result.later = { entries: stalled, ready: pause(STALL_MS, this.#stopping) };
    return current.filter((_, index) => prepared[index]?.status === 'fulfilled');
  }

  async #apply(entries: readonly Entry[], result: Result): Promise<void> {
    const [first] = entries;
    if (!first) return;
    const progress: GroupProgress = {};
    try {
      const jobs = entries.map((entry) => entry.job);
      const postponed = new Set(
        entries.length > 1 ? await applyGroup(this.#engine.setup, jobs, progress) : await this.#handle(first),
      );
      for (const entry of entries) (postponed.has(entry.job) ? result.again : result.done).push(entry);
    } catch (error) {
      if (error instanceof DatabaseUnavailable || (entries.length === 1 && !(error instanceof Contention)))
        throw error;
      for (const entry of entries) this.#strike(entry, error, entries.length > 1 ? progress : undefined);
      result.again.push(...entries);
    }
  }

  async #handle({ job }: Entry): Promise<never[]> {
    await this.#engine.handle(job);
    return [];
  }

  #strike(entry: Entry, error: unknown, group: GroupProgress | undefined): void {
    const struckOut = ++entry.strikes >= MAX_STRIKES;
    if (group) {
      const blameless = error instanceof Contention || (group.culprit && group.culprit !== entry.job);
      if (blameless && !struckOut) return;
      if (group.culprit === entry.job || !group.culprit) {
        this.#engine.setup.log.debug(
          { err: error, sagaId: entry.job.sagaId },
          'a group failed; running singly',
        );
      }
      entry.mode = 'alone';
      entry.strikes = 0;
    } else if (struckOut && !entry.job.answer) {
      // A lock that stays taken must not hold a connection and an offset for ever.
      entry.job.failure ??= failureOf(error);
    }
  }

  #putOff(entries: Entry[], result: Result, error: unknown): void {
    let ready: Promise<void>;
    if (error instanceof DatabaseUnavailable) {
      ready = this.#recovery ??= this.#awaitDatabase(error);
      // If the database was well all along, one of these is what breaks its connection.
      for (const entry of entries)
        if (++entry.strikes > MAX_STRIKES && entry.mode === 'shared') entry.mode = 'alone';
    } else {
      this.#engine.setup.log.error(
        { err: error, sagaId: entries[0]?.job.sagaId },
        'cannot store the outcome of a job',
      );
      ready = pause(STALL_MS, this.#stopping);
    }
    const strikes = Math.max(...entries.map((entry) => entry.strikes));
    const rested = ready.then(() => pause(backoffMs(strikes, STALL_MS), this.#stopping));
    result.later = { entries: [...(result.later?.entries ?? []), ...entries], ready: rested };
  }

  async #awaitDatabase(cause: unknown): Promise<void> {
    let error = cause;
    for (let failures = 0; error && !this.#stopping.aborted; failures++) {
      this.#troubles.begin('database', error);
      await pause(backoffMs(failures, 2000), this.#stopping);
      error = await this.#engine.setup.database.query('select 1').then(
        () => undefined,
        (again: unknown) => again,
      );
    }
    if (!error) this.#troubles.end('database');
    this.#recovery = undefined;
  }
}
