import { randomUUID } from 'node:crypto';
import type { Queryable } from '../database/session.ts';
import type { Job } from '../engine/job.ts';
import {
  countRun,
  endRun,
  forgetOldRuns,
  markSuspects,
  startRun,
  unmarkSuspects,
} from '../store/suspects.ts';
import type { Entry } from './backlog.ts';

const WATCH_MS = 60_000;
/** One crash in company, then two with nothing else running. */
const MAX_CRASHES = 3;

/**
 * Finds an event that kills the process. For a minute after a start that may follow a crash, work
 * is marked in Postgres before it runs. Work whose mark outlived a process runs in isolation, and
 * if that keeps killing processes it becomes a dead letter.
 */
export class CrashGuard {
  readonly #database: Queryable;
  readonly #participant: string;
  readonly #runId = randomUUID();
  #on = false;
  #watchingSince: number | undefined;

  constructor(database: Queryable, participant: string) {
    this.#database = database;
    this.#participant = participant;
  }

  get isOn(): boolean {
    return this.#on;
  }

  async start(): Promise<void> {
    this.#on = await startRun(this.#database, this.#participant, this.#runId);
  }

  /** `suspects` must not run yet: they are now set to run in isolation. */
  async mark(entries: readonly Entry[]): Promise<{ cleared: Entry[]; suspects: Entry[] }> {
    this.#watchingSince ??= performance.now();
    const [first] = entries;
    // An outside call has a lease and a count of attempts of its own.
    if (!first || first.mode === 'outside') return { cleared: [...entries], suspects: [] };
    if (first.mode === 'isolated') {
      const runs = await countRun(this.#database, this.#participant, this.#runId, nameOf(first.job));
      const message = `The process died ${runs - 1} times while handling this. Mend the handler, then redrive it.`;
      if (runs > MAX_CRASHES)
        first.job.failure = { cause: { kind: 'crash-loop', message }, weight: 'permanent' };
      return { cleared: [first], suspects: [] };
    }
    const names = entries.map((entry) => nameOf(entry.job));
    const marked = await markSuspects(this.#database, this.#participant, this.#runId, names);
    const suspects = entries.filter((entry) => !marked.has(nameOf(entry.job)));
    for (const entry of suspects) entry.mode = 'isolated';
    return { cleared: entries.filter((entry) => entry.mode !== 'isolated'), suspects };
  }

  async unmark(entries: readonly Entry[]): Promise<void> {
    const names = entries.map((entry) => nameOf(entry.job));
    // A mark that stays costs its job one run in isolation.
    await unmarkSuspects(this.#database, this.#participant, names).catch(() => {});
    if (!this.#on || performance.now() - (this.#watchingSince ?? 0) < WATCH_MS) return;
    this.#on = false;
    await forgetOldRuns(this.#database, this.#participant, this.#runId).catch(() => {});
  }

  async stop(): Promise<void> {
    await endRun(this.#database, this.#participant, this.#runId);
  }
}

function nameOf({ handler, sagaId, kind, envelope }: Job): string {
  return `${handler} ${kind} ${sagaId} ${envelope?.id ?? ''}`;
}
