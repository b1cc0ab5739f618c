import type { Session } from '../database/session.ts';
import type { InboxRow } from '../store/inbox.ts';
import { takeTurn } from '../store/locks.ts';
import { type Action, admit } from './admit.ts';
import { type Job, workOf } from './job.ts';
import { type Invocation, oneForEach } from './plan.ts';
import { inboxRowOf } from './reaction.ts';
import type { Setup } from './setup.ts';
import { type StepDetail, StepRow } from './step-row.ts';
import { Unit } from './unit.ts';

/** Past 64 savepoints that write, a transaction slows every other connection. */
export const MAX_SAVEPOINTS = 60;
/** After this a group starts no further handler, and commits. */
const TIME_CAP_MS = 250;
/** A handler that takes longer in company loses its group, and runs alone. */
const SHARED_TIMEOUT_MS = 3000;
/** Shorter than Postgres's default `deadlock_timeout`, so that a group is the one to give way. */
const SHARED_LOCK_TIMEOUT_MS = 500;
const LOCK_TIMEOUT_MS = 2000;

export interface GroupProgress {
  /** The job whose own code was running, if the group failed in one. */
  culprit?: Job;
}

interface Pending<Tx> {
  readonly job: Job;
  readonly action: Action<Tx>;
}

/** Applies jobs of different sagas in one transaction. Returns those that it had no time for. */
export function applyGroup<Tx>(
  setup: Setup<Tx>,
  jobs: readonly Job[],
  progress: GroupProgress = {},
): Promise<Job[]> {
  const shared = jobs.length > 1;
  const hurried = shared && !setup.virtualTime;
  const timeoutMs = hurried ? Math.min(SHARED_TIMEOUT_MS, setup.handlerTimeoutMs) : setup.handlerTimeoutMs;
  return setup.database.transaction(
    async (session) => {
      if (shared) {
        takeTurn(session, setup.definition.name);
        session.queue(`set local lock_timeout = ${SHARED_LOCK_TIMEOUT_MS}`);
      }
      const unit = await openUnit(setup, session, jobs);
      const pending: Pending<Tx>[] = [];
      for (const job of jobs) {
        progress.culprit = job;
        const action = admit(unit, job);
        if (action) pending.push({ job, action });
      }
      const postponed = await runAll(unit, pending, timeoutMs, progress);
      progress.culprit = undefined;
      unit.flush();
      return postponed;
    },
    { timeoutMs, lockTimeoutMs: LOCK_TIMEOUT_MS },
  );
}

export async function openUnit<Tx>(
  setup: Setup<Tx>,
  session: Session<Tx>,
  jobs: readonly Job[],
): Promise<Unit<Tx>> {
  const inbox: InboxRow[] = [];
  for (const job of jobs) {
    const handler = setup.definition.handlers.get(job.handler);
    if (handler?.kind === 'reaction' && job.envelope) inbox.push(inboxRowOf(handler, job, job.envelope));
  }
  const unit = await Unit.open(setup, session, jobs, inbox);
  await setup.schemas.load(
    session,
    jobs.flatMap((job) => StepRow.references(unit.state<StepDetail>(job))),
  );
  return unit;
}

async function runAll<Tx>(
  unit: Unit<Tx>,
  pending: readonly Pending<Tx>[],
  timeoutMs: number,
  progress: GroupProgress,
): Promise<Job[]> {
  const closesAt = unit.setup.virtualTime ? Infinity : performance.now() + TIME_CAP_MS;
  const postponed: Job[] = [];
  let savepoints = 0;
  for (const [index, batch] of batchesOf(pending).entries()) {
    const [{ job, action }] = batch;
    const { invoke } = action;
    const needsSavepoint = batch.length === 1 && invoke?.refused !== undefined;
    const overdue = batch.length === 1 && invoke && performance.now() > closesAt;
    if (index > 0 && (overdue || (needsSavepoint && savepoints >= MAX_SAVEPOINTS))) {
      postponed.push(job);
      continue;
    }
    progress.culprit = batch.length === 1 ? job : undefined;
    let results: readonly unknown[] = [];
    if (invoke && batch.length > 1) results = await runMany(unit, invoke, batch, timeoutMs);
    else if (invoke)
      results = [await runOne(unit, invoke, job, needsSavepoint ? ++savepoints : 0, timeoutMs)];
    for (const [position, each] of batch.entries()) {
      progress.culprit = each.job;
      conclude(unit, each.job, await each.action.finish(results[position]));
    }
  }
  return postponed;
}

/** Jobs that have a set-based form in common run where the first of them stands. */
function batchesOf<Tx>(pending: readonly Pending<Tx>[]): [Pending<Tx>, ...Pending<Tx>[]][] {
  const batches = new Map<unknown, [Pending<Tx>, ...Pending<Tx>[]]>();
  for (const each of pending) {
    const { invoke } = each.action;
    const name = invoke?.many ? invoke.batch : each;
    if (!batches.get(name)?.push(each)) batches.set(name, [each]);
  }
  return [...batches.values()];
}

async function runOne<Tx>(
  unit: Unit<Tx>,
  invoke: Invocation<Tx>,
  job: Job,
  savepoint: number,
  timeoutMs: number,
): Promise<unknown> {
  // Each has a name of its own. With one name, a savepoint that failed in an aborted transaction
  // would let the rollback reach an earlier handler's, and quietly take back its writes.
  if (savepoint) unit.session.queue(`savepoint handler_${savepoint}`);
  const result = await unit.run(job, invoke.one, timeoutMs);
  if (savepoint && invoke.refused?.(result)) unit.session.queue(`rollback to savepoint handler_${savepoint}`);
  return result;
}

async function runMany<Tx>(
  unit: Unit<Tx>,
  { many, batch: name, yields }: Invocation<Tx>,
  batch: readonly Pending<Tx>[],
  timeoutMs: number,
): Promise<readonly unknown[]> {
  const sagas = batch.map(({ job, action }) => ({ sagaId: job.sagaId, ...action.invoke?.input })) as never;
  const results = await unit.session.lend((tx) => many?.({ tx, deps: unit.setup.deps, sagas }), timeoutMs);
  return yields ? oneForEach(results as unknown[], batch, `The set-based form of "${name}"`) : [];
}

function conclude<Tx>(unit: Unit<Tx>, job: Job, action: string): void {
  const task = job.task && unit.tasks.stillHeld(job.task);
  if (task) unit.tasks.remove(task);
  const handler = unit.setup.definition.handlers.get(job.handler);
  if (handler) unit.report(job, workOf(handler, job), action);
}
