import type { Terms } from '../../database/session.ts';
import { lockAsGroup } from '../../store/locks.ts';
import { admit } from './admit.ts';
import { batchesOf, MAX_SAVEPOINTS, type Pending, runBatch } from './batches.ts';
import { inUnit } from './in-unit.ts';
import { standInsFor } from './sole-asks.ts';
import { type Job, workOf } from '../job.ts';
import type { Invocation } from '../runners/action.ts';
import type { Setup } from '../setup.ts';
import type { Unit } from '../unit/unit.ts';

/** After this a group starts no further handler, and commits. */
export const TIME_CAP_MS = 250;
/** A handler that takes longer in company loses its group, and runs alone. */
const SHARED_TIMEOUT_MS = 3000;
const LOCK_TIMEOUT_MS = 2000;

/** How a group goes about its locks, and how far it got. */
export interface GroupRun {
  readonly takesTurn: boolean;
  /** How long it waits for a row. */
  readonly lockTimeoutMs: number;
  /** The job whose own code was running, if the group failed in one. */
  culprit?: Job;
}

export function alone(): GroupRun {
  return { takesTurn: false, lockTimeoutMs: LOCK_TIMEOUT_MS };
}

/** Applies jobs of different sagas in one transaction. Returns those that it had no time for. */
export function applyGroup<Tx>(
  setup: Setup<Tx>,
  jobs: readonly Job[],
  progress: GroupRun = alone(),
): Promise<Job[]> {
  const { takesTurn, lockTimeoutMs } = progress;
  const shared = jobs.length > 1;
  const hurried = shared && !setup.virtualTime;
  const timeoutMs = hurried ? Math.min(SHARED_TIMEOUT_MS, setup.handlerTimeoutMs) : setup.handlerTimeoutMs;
  return setup.database.transaction(
    async (session) => {
      if (shared) {
        lockAsGroup(session, setup.definition.name, takesTurn);
        session.queue(`set local lock_timeout = ${lockTimeoutMs}`);
      }
      const standIns = await standInsFor(setup, session, jobs);
      const acting = jobs.map((job) => standIns.get(job) ?? job);
      try {
        const postponed = await inUnit(setup, session, acting, (unit) =>
          applyAll(unit, acting, { timeoutMs, shared, lockTimeoutMs }, progress),
        );
        return jobs.filter((job) => postponed.has(standIns.get(job) ?? job));
      } finally {
        for (const [job, standIn] of standIns) {
          [job.span, job.tookMs] = [standIn.span, standIn.tookMs];
          if (progress.culprit === standIn) progress.culprit = job;
        }
      }
    },
    { timeoutMs, lockTimeoutMs: LOCK_TIMEOUT_MS },
  );
}

async function applyAll<Tx>(
  unit: Unit<Tx>,
  jobs: readonly Job[],
  terms: Terms,
  progress: GroupRun,
): Promise<Set<Job>> {
  const pending: Pending<Tx>[] = [];
  for (const job of jobs) {
    progress.culprit = job;
    const action = await admit(unit, job);
    if (action) pending.push({ job, action });
  }
  const postponed = await runAll(unit, pending, terms, progress);
  progress.culprit = undefined;
  return new Set(postponed);
}

async function runAll<Tx>(
  unit: Unit<Tx>,
  pending: readonly Pending<Tx>[],
  terms: Terms,
  progress: GroupRun,
): Promise<Job[]> {
  const { timers, database } = unit.setup;
  const closesAt = timers.elapsed() + TIME_CAP_MS;
  const hasRoomFor = ({ refused }: Invocation<Tx>, sagas: number): boolean => {
    if (database.isOpaque) return false;
    if (sagas > 1) return true;
    return timers.elapsed() <= closesAt && !(refused && unit.session.savepoints >= MAX_SAVEPOINTS);
  };
  const postponed: Job[] = [];
  const batches = batchesOf(pending);
  let invoked = false;
  const blame = (job: Job | undefined): void => void (progress.culprit = job);
  for (let next; (next = batches.shift());) {
    const [{ action }] = next;
    const { invoke } = action;
    if (invoke && invoked && !hasRoomFor(invoke, next.length)) {
      postponed.push(...next.map((each) => each.job));
      continue;
    }
    invoked ||= invoke !== undefined;
    const began = timers.elapsed();
    const { ran, results } = await runBatch(unit, next, batches, terms, blame);
    const tookMs = invoke && (timers.elapsed() - began) / ran.length;
    for (const [position, each] of ran.entries()) {
      each.job.tookMs = tookMs;
      progress.culprit = each.job;
      const overruled = unit.mayBeOverruled && (await unit.hasMoved(each.job));
      conclude(unit, each.job, overruled ? 'skip' : await each.action.finish(results[position]));
    }
  }
  return postponed;
}

function conclude<Tx>(unit: Unit<Tx>, job: Job, action: string): void {
  const task = unit.tasks.heldBy(job);
  if (task) unit.tasks.remove(task);
  const handler = unit.setup.definition.handlers.get(job.handler);
  if (handler) unit.report(job, workOf(handler, job), action);
}
