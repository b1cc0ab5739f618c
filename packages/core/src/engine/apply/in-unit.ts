import { NeedsOwnTransaction } from '../../database/errors.ts';
import type { Session } from '../../database/session.ts';
import { type Job, jobsOf } from '../job.ts';
import type { Runner } from '../runners/runner.ts';
import { runnerOf } from '../runners/runners.ts';
import type { Setup } from '../setup.ts';
import { keyOf } from '../unit/task-board.ts';
import { Unit } from '../unit/unit.ts';

/** A unit that is opening or open, and the jobs that it is for. */
export interface Hold<Tx> {
  readonly jobs: readonly Job[];
  unit?: Unit<Tx>;
}

/** Locks and reads the jobs' sagas, runs `work`, and queues the writes of what it changed. */
export function inUnit<Tx, Result>(
  setup: Setup<Tx>,
  session: Session<Tx>,
  jobs: readonly Job[],
  work: (unit: Unit<Tx>) => Promise<Result>,
): Promise<Result> {
  return holding(setup, { jobs }, (hold) => open(setup, session, hold, work));
}

/**
 * The same for a call from users' code, whose transaction may have a unit already. Only one of the
 * two may decide for a saga, so `work` is told of the other. Postgres says which transaction a unit
 * is in, since users' code can wrap its `tx`.
 */
export function inNestedUnit<Tx, Result>(
  setup: Setup<Tx>,
  session: Session<Tx>,
  job: Job,
  work: (unit: Unit<Tx>, holder: Unit<Tx> | undefined) => Promise<Result>,
): Promise<Result> {
  const earlier = [...setup.holds].filter(({ jobs }) => jobs.some((other) => keyOf(other) === keyOf(job)));
  return holding(setup, { jobs: [job] }, async (hold) => {
    try {
      const result = await open(setup, session, hold, (unit) =>
        work(unit, holderOf(earlier.findLast((other) => other.unit?.transaction === unit.transaction))),
      );
      await session.drain();
      return result;
    } catch (error) {
      await session.disown(error);
      throw error;
    }
  });
}

function holderOf<Tx>(hold: Hold<Tx> | undefined): Unit<Tx> | undefined {
  if (!hold?.unit || hold.jobs.length === 1) return hold?.unit;
  // A group has planned all its jobs already, from the state that this call is about to change.
  throw hold.unit.spoil(new NeedsOwnTransaction('it cancels or resolves a saga that is in the same group'));
}

async function holding<Tx, Result>(
  { holds }: Setup<Tx>,
  hold: Hold<Tx>,
  work: (hold: Hold<Tx>) => Promise<Result>,
): Promise<Result> {
  holds.add(hold);
  try {
    return await work(hold);
  } finally {
    holds.delete(hold);
  }
}

async function open<Tx, Result>(
  setup: Setup<Tx>,
  session: Session<Tx>,
  hold: Hold<Tx>,
  work: (unit: Unit<Tx>) => Promise<Result>,
): Promise<Result> {
  const { jobs } = hold;
  const runnerFor = (job: Job): Runner | undefined => {
    const handler = setup.definition.handlers.get(job.handler);
    return handler && runnerOf(handler);
  };
  const inbox = jobs.flatMap((job) => runnerFor(job)?.inboxRowOf?.(job) ?? []);
  const unit = (hold.unit = await Unit.open(setup, session, jobs, inbox));
  await setup.schemas.load(
    session,
    jobs.flatMap((job) => runnerFor(job)?.schemasIn?.(unit.state(job)) ?? []),
  );
  for (const handler of setup.definition.handlers.values()) {
    const runner = runnerOf(handler);
    if (runner.readAhead) await runner.readAhead(unit, jobsOf(handler, jobs));
  }
  const result = await work(unit);
  unit.flush();
  return result;
}
