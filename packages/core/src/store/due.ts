import type { Queryable } from '../database/session.ts';
import type { IncomingRecord } from '../transport/transport.ts';
import { millisecondsOf } from './states.ts';
import { parseTask, restoreRecord, type StoredRecord, type Task, TASK_JSON } from './tasks.ts';

/** How long a claim keeps other instances away. It costs only time if the claimant dies. */
const LEASE = `interval '15 seconds'`;

export interface Upcoming {
  readonly handler: string;
  /** Milliseconds until its next task, and its next deadline, is due. Null when it has none. */
  readonly task: number | null;
  readonly deadline: number | null;
}

const NOW = millisecondsOf('quadrille.now()');
const UPCOMING = `
  select handler,
    (select ${millisecondsOf('min(due_at)')} from quadrille.tasks t
      where participant = $1 and t.handler = h.handler and status = 'pending') - ${NOW} as task,
    (select ${millisecondsOf('deadline')} from quadrille.states s
      where h.flow_version > 0 and deadline is not null and participant = $1 and s.handler = h.handler
        and s.flow_version <= h.flow_version
      order by deadline limit 1) - ${NOW} as deadline
  from unnest($2::text[], $3::int[]) as h (handler, flow_version)`;

/** `flowVersion` is an origin's own, and zero for any other handler. */
export function readUpcoming(
  database: Queryable,
  participant: string,
  handlers: readonly { name: string; flowVersion: number }[],
): Promise<Upcoming[]> {
  return database.query(UPCOMING, [
    participant,
    handlers.map((h) => h.name),
    handlers.map((h) => h.flowVersion),
  ]);
}

const CLAIM = `
  with due as materialized (
    select id as due_id from quadrille.tasks
    where participant = $1 and handler = $2 and status = 'pending' and due_at <= quadrille.now() and id <> all($4)
    order by due_at, position limit $3 for update skip locked
  ), claimed as (
    update quadrille.tasks set claim = claim + 1, due_at = quadrille.now() + ${LEASE}
    from due where id = due_id returning tasks.*
  ) select ${TASK_JSON}, record::text, key, value from claimed order by position`;

export async function claimTasks(
  database: Queryable,
  participant: string,
  handler: string,
  limit: number,
  inHand: readonly string[],
): Promise<{ task: Task; record: IncomingRecord | undefined }[]> {
  const rows = await database.query<StoredRecord & { task: string }>(CLAIM, [
    participant,
    handler,
    limit,
    inHand,
  ]);
  return rows.map((row) => ({ task: parseTask(row), record: restoreRecord(row) }));
}

const OVERDUE = `
  select saga_id from quadrille.states
  where deadline <= quadrille.now() and participant = $1 and handler = $2 and flow_version <= $3 and saga_id <> all($5)
  order by deadline limit $4`;

/** Needs no claim: when two instances cancel one saga, the second finds it ended. */
export async function readOverdue(
  database: Queryable,
  participant: string,
  origin: { name: string; flowVersion: number },
  limit: number,
  inHand: readonly string[],
): Promise<string[]> {
  const parameters = [participant, origin.name, origin.flowVersion, limit, inHand];
  return (await database.query<{ saga_id: string }>(OVERDUE, parameters)).map((row) => row.saga_id);
}

export async function findDeadLetter(
  database: Queryable,
  participant: string,
  deadLetterId: string,
): Promise<{ task: Task; record: IncomingRecord | undefined } | undefined> {
  const [row] = await database.query<StoredRecord & { task: string }>(
    `select ${TASK_JSON}, record::text, key, null as value from quadrille.tasks
     where participant = $1 and dead_letter_id = $2 and status = 'dead'`,
    [participant, deadLetterId],
  );
  return row && { task: parseTask(row), record: restoreRecord(row) };
}

export interface TaskCount {
  readonly handler: string;
  readonly state: string;
  readonly count: number;
}

/** `stuck` is work that has been failing for five minutes, and is not a dead letter. */
export function countTasks(database: Queryable, participant: string): Promise<TaskCount[]> {
  return database.query(
    `select handler, count(*)::int, case
       when status <> 'pending' then status
       when cause is null then 'pending'
       when created_at < quadrille.now() - interval '5 minutes' then 'stuck'
       else 'retrying' end as state
     from quadrille.tasks where participant = $1 and status <> 'discarded' group by handler, state`,
    [participant],
  );
}
