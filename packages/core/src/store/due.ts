import type { Queryable } from '../database/session.ts';
import type { IncomingRecord } from '../transport/transport.ts';
import { HANDLER_MISSING, LATER_RELEASE } from './roster.ts';
import { millisecondsOf } from './states.ts';
import { parseTask, restoreRecord, type StoredRecord, type Task, TASK_JSON } from './tasks.ts';

/** How long a claim keeps other instances away. It costs only time if the claimant dies. */
const LEASE = `interval '15 seconds'`;

/** The statuses of tasks that can be claimed. Reminders and early answers are `reserved`. */
export const CLAIMABLE = ['pending', 'reserved'] as const;
type Claimable = (typeof CLAIMABLE)[number];

export interface Claimant {
  readonly name: string;
  /** An origin's own, and zero for any other handler. */
  readonly flowVersion: number;
  /** If not, its reminders are left to a release that has them, or go when their waits end. */
  readonly reminds?: boolean;
}

export interface Upcoming {
  readonly handler: string;
  /** Milliseconds until its next task of each status, and its next deadline, is due. Null when it has none. */
  readonly pending: number | null;
  readonly reserved: number | null;
  readonly deadline: number | null;
}

const NOW = millisecondsOf('quadrille.now()');
const UPCOMING = `
  select handler,
    (select ${millisecondsOf('min(due_at)')} from quadrille.tasks t
      where participant = $1 and t.handler = h.handler and status = 'pending') - ${NOW} as pending,
    (select ${millisecondsOf('min(due_at)')} from quadrille.tasks t
      where participant = $1 and t.handler = h.handler and status = 'reserved'
        and (kind <> 'remind' or h.reminds)) - ${NOW} as reserved,
    (select ${millisecondsOf('deadline')} from quadrille.states s
      where h.flow_version > 0 and deadline is not null and participant = $1 and s.handler = h.handler
        and s.flow_version <= h.flow_version
      order by deadline limit 1) - ${NOW} as deadline
  from unnest($2::text[], $3::int[], $4::boolean[]) as h (handler, flow_version, reminds)`;

export function readUpcoming(
  database: Queryable,
  participant: string,
  handlers: readonly Claimant[],
): Promise<Upcoming[]> {
  return database.query(UPCOMING, [
    participant,
    handlers.map((h) => h.name),
    handlers.map((h) => h.flowVersion),
    handlers.map((h) => h.reminds === true),
  ]);
}

/**
 * A handler's pending tasks, by what has happened to them: nothing yet, a try that spent no attempt, one
 * that spent an attempt, or a failure that left them all their attempts, as a redrive does.
 */
export const QUEUES = ['first', 'deferred', 'retry', 'redriven'] as const;
export type Queue = (typeof QUEUES)[number];

// The same expression as in the indexes `tasks_queue` and `tasks_reserved_queue`.
const QUEUE = `(case when cause is null then 'first' when deferrals > 0 then 'deferred' when attempts > 0 then 'retry' else 'redriven' end)`;

// The instance that put a task off is the first to know that it is due, and would take it back for ever.
const LEFT_TO_NEWER = `($6::int > 0 or cause->>'kind' is not distinct from '${LATER_RELEASE}')
  and coalesce((envelope->>'flowVersion')::numeric, 0) > $7::int
  and due_at > quadrille.now() - interval '3 seconds'`;

const claimOf = (status: Claimable): string => `
  with due as materialized (
    select due_id from unnest($3::text[], $4::int[]) as wanted (queue, room), lateral (
      select id as due_id from quadrille.tasks
      where participant = $1 and handler = $2 and status = '${status}' and ${QUEUE} = queue
        and due_at <= quadrille.now() and id <> all($5) and not (${LEFT_TO_NEWER}) and (kind <> 'remind' or $8)
      order by due_at, position limit room for update skip locked
    ) as oldest
  ), claimed as (
    update quadrille.tasks set claim = claim + 1, due_at = quadrille.now() + ${LEASE}
    where id = any(array(select due_id from due)) returning tasks.*
  ) select ${TASK_JSON}, ${QUEUE} as queue, record::text, key, value from claimed order by position`;

/** Takes the tasks of each queue that have been due for longest, as many as there is room for. */
export async function claimTasks(
  database: Queryable,
  participant: string,
  handler: Claimant & { readonly latestVersion: number },
  status: Claimable,
  room: ReadonlyMap<Queue, number>,
  inHand: readonly string[],
): Promise<{ task: Task; queue: Queue; record: IncomingRecord | undefined }[]> {
  const parameters = [
    participant,
    handler.name,
    [...room.keys()],
    [...room.values()],
    inHand,
    handler.flowVersion,
    handler.latestVersion,
    handler.reminds === true,
  ];
  const rows = await database.query<StoredRecord & { task: string; queue: Queue }>(
    claimOf(status),
    parameters,
  );
  return rows.map((row) => ({ task: parseTask(row), queue: row.queue, record: restoreRecord(row) }));
}

// Equal deadlines get an order, so that a simulation repeats. Only those that are taken are sorted.
const OVERDUE = `
  select saga_id from (
    select saga_id, deadline from quadrille.states
    where deadline <= quadrille.now() and participant = $1 and handler = $2 and flow_version <= $3 and saga_id <> all($5)
    order by deadline limit $4
  ) as oldest order by deadline, saga_id`;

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

/** Those of these dead letters that are still open, without their records' values. */
export async function findDeadLetters(
  database: Queryable,
  participant: string,
  deadLetterIds: readonly string[],
): Promise<{ task: Task; record: IncomingRecord | undefined }[]> {
  const rows = await database.query<StoredRecord & { task: string }>(
    `select ${TASK_JSON}, record::text, key, null as value from quadrille.tasks
     where participant = $1 and dead_letter_id = any($2) and status = 'dead'`,
    [participant, deadLetterIds],
  );
  return rows.map((row) => ({ task: parseTask(row), record: restoreRecord(row) }));
}

export interface TaskCount {
  readonly handler: string;
  readonly state: string;
  readonly count: number;
}

/** `stuck` is work that has been failing for five minutes or has lost its handler, and is not a dead letter. */
export function countTasks(database: Queryable, participant: string): Promise<TaskCount[]> {
  return database.query(
    `select handler, count(*)::int, case
       when status not in ('pending', 'reserved') then status
       when cause is null then 'pending'
       when created_at < quadrille.now() - interval '5 minutes' or cause->>'kind' = '${HANDLER_MISSING}' then 'stuck'
       else 'retrying' end as state
     from quadrille.tasks where participant = $1 and status <> 'discarded' group by handler, state`,
    [participant],
  );
}
