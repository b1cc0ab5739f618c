import type { Queryable } from '../database/session.ts';
import { type Failure, isOutside, type Job } from '../engine/job.ts';
import {
  countRun,
  endRun,
  forgetOldRuns,
  markSuspects,
  startRun,
  unmarkSuspects,
} from '../store/suspects.ts';
import type { Timers } from '../timing.ts';
import { rowIdOf } from '../store/states.ts';
import type { Entry } from './backlog.ts';

const WATCH_MS = 60_000;
/** After the crash that sets the guard watching. The last is always with nothing else running. */
const MAX_CRASHES = 3;
/** Isolating a call holds all other work up for as long as the call takes, so it is put off for longer. */
const CRASHES_IN_COMPANY = { inside: 1, outside: 2 };

/**
 * Finds an event or an outside call that kills the process. Work that may follow a crash is marked
 * in Postgres before it runs. Work whose mark outlives processes runs in isolation, and if that
 * keeps killing processes it becomes a dead letter.
 */
export class CrashGuard {
  readonly #database: Queryable;
  readonly #participant: string;
  readonly #runId: string;
  readonly #timers: Timers;
  #on = false;
  #watchingSince: number | undefined;

  constructor(database: Queryable, participant: string, runId: string, timers: Timers) {
    this.#database = database;
    this.#participant = participant;
    this.#runId = runId;
    this.#timers = timers;
  }

  /**
   * An event comes back within moments of a crash, so it is watched for a minute after such a start. A
   * call comes back when its lease ends, however late and on any instance, so every try but its first is.
   */
  watches([first]: readonly Entry[]): boolean {
    if (!first) return false;
    return isOutside(first.job) ? (first.job.task?.claim ?? 0) > 1 : this.#on;
  }

  async start(): Promise<void> {
    this.#on = await startRun(this.#database, this.#participant, this.#runId);
  }

  /** `suspects` must not run yet: they are now set to run in isolation. */
  async mark(entries: readonly Entry[]): Promise<{ cleared: Entry[]; suspects: Entry[] }> {
    const [first] = entries;
    if (!first) return { cleared: [], suspects: [] };
    if (!isOutside(first.job)) this.#watchingSince ??= this.#timers.elapsed();
    if (first.mode === 'isolated') {
      const runs = await countRun(this.#database, this.#participant, this.#runId, nameOf(first.job));
      if (runs > MAX_CRASHES) first.job.failure = crashLoop(first.job, runs - 1);
      return { cleared: [first], suspects: [] };
    }
    const names = entries.map((entry) => nameOf(entry.job));
    const mostRuns = CRASHES_IN_COMPANY[isOutside(first.job) ? 'outside' : 'inside'];
    const marked = await markSuspects(this.#database, this.#participant, this.#runId, names, mostRuns);
    const suspects = entries.filter((entry) => !marked.has(nameOf(entry.job)));
    for (const entry of suspects) entry.mode = 'isolated';
    return { cleared: entries.filter((entry) => entry.mode !== 'isolated'), suspects };
  }

  async unmark(entries: readonly Entry[]): Promise<void> {
    const names = entries.map((entry) => nameOf(entry.job));
    // A mark that stays costs its job one run in isolation.
    await unmarkSuspects(this.#database, this.#participant, names).catch(() => {});
    if (!this.#on || this.#timers.elapsed() - (this.#watchingSince ?? Infinity) < WATCH_MS) return;
    this.#on = false;
    await forgetOldRuns(this.#database, this.#participant, this.#runId).catch(() => {});
  }

  async stop(): Promise<void> {
    await endRun(this.#database, this.#participant, this.#runId);
  }
}

/** A lookup has a name of its own, so that one that works does not clear a call that kills. */
function nameOf({ handler, sagaId, ask, kind, envelope, task }: Job): string {
  const isLookup = kind === 'call' && task?.callExpiresAt && !task.callAgain;
  return `${handler} ${isLookup ? 'lookup' : kind} ${rowIdOf({ sagaId, handler, ask })} ${envelope?.id ?? ''}`;
}

function crashLoop({ task }: Job, crashes: number): Failure {
  const remedy = task?.callExpiresAt
    ? 'The call may have taken effect. Mend the effect, then redrive it, which repeats the call under the same key.'
    : 'Mend the handler, then redrive it.';
  const message = `The process died ${crashes} times while handling this. ${remedy}`;
  return { cause: { kind: 'crash-loop', message }, weight: 'permanent' };
}
