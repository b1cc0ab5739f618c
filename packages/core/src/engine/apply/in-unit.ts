import { NeedsOwnTransaction } from '../../database/errors.ts';
import type { Session } from '../../database/session.ts';
import type { InboxRow } from '../../store/inbox.ts';
import type { Job } from '../job.ts';
import { inboxRowOf } from '../runners/reaction.ts';
import type { Setup } from '../setup.ts';
import { type StepDetail, StepRow } from '../runners/step/row.ts';
import { Unit } from '../unit/unit.ts';

/** A unit that is opening or open, and the jobs that it is for. */
export interface Hold<Tx> {
  readonly jobs: readonly Job[];
  unit?: Unit<Tx>;
}

/** The job that is already being decided for a saga, further up in the same transaction. */
export interface Holder<Tx> {
  readonly job: Job;
  readonly unit: Unit<Tx>;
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
  work: (unit: Unit<Tx>, holder: Holder<Tx> | undefined) => Promise<Result>,
): Promise<Result> {
  const isSame = ({ sagaId, handler }: Job): boolean => sagaId === job.sagaId && handler === job.handler;
  const earlier = [...setup.holds].filter(({ jobs }) => jobs.some(isSame));
  return holding(setup, { jobs: [job] }, async (hold) => {
    const result = await open(setup, session, hold, (unit) =>
      work(unit, holderOf(earlier.findLast((other) => other.unit?.transaction === unit.transaction))),
    );
    await session.drain();
    return result;
  });
}

function holderOf<Tx>(hold: Hold<Tx> | undefined): Holder<Tx> | undefined {
  const [job, neighbour] = hold?.jobs ?? [];
  if (!job || !hold?.unit) return undefined;
  if (!neighbour) return { job, unit: hold.unit };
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
  const inbox: InboxRow[] = [];
  for (const job of jobs) {
    const handler = setup.definition.handlers.get(job.handler);
    if (handler?.kind === 'reaction' && job.envelope) inbox.push(inboxRowOf(handler, job, job.envelope));
  }
  const unit = (hold.unit = await Unit.open(setup, session, jobs, inbox));
  await setup.schemas.load(
    session,
    jobs.flatMap((job) => StepRow.references(unit.state<StepDetail>(job))),
  );
  const result = await work(unit);
  unit.flush();
  return result;
}
