import type { Queryable, Session } from '../database/session.ts';
import type { IncomingRecord } from '../transport/transport.ts';
import type { Envelope } from '../wire/envelope.ts';
import type { Cause } from '../wire/journal.ts';
import type { Stored } from './schemas.ts';
import { columnsOf, type Key, millisecondsOf, rowIdOf, timestampOf } from './states.ts';

export type TaskKind = 'event' | 'deadline' | 'timeout' | 'resume' | 'call' | 'reverse' | 'remind' | 'answer';

export interface StoredVerdict {
  readonly outcome: 'succeeded' | 'refused';
  readonly data: Stored;
  readonly kept?: unknown;
  readonly reason?: string;
}

/** Times are milliseconds since the epoch, on the database's clock. */
export interface Task extends Key {
  readonly id: string;
  readonly kind: TaskKind;
  readonly lane: string | null;
  /** A pending reminder or answer is stored as `reserved`, which hides it from release 0.1. */
  readonly status: 'pending' | 'queued' | 'dead' | 'discarded';
  readonly dueAt: number;
  readonly claim: number;
  readonly attempts: number;
  readonly deferrals: number;
  readonly callExpiresAt: number | null;
  readonly callAgain: boolean;
  /** What its call answered, if that is still to be recorded, or the answer that came early. */
  readonly verdict: StoredVerdict | null;
  readonly reminder?: { readonly waitingSince: number; readonly nth: number } | null;
  readonly deadLetterId: string | null;
  /** Why its last try failed. */
  readonly cause: Cause | null;
  /** The event that led to it. */
  readonly envelope: Envelope | null;
}

export const TASK_JSON = `json_build_object(
  'id', id, 'sagaId', coalesce(left(saga_id, -1 - length(ask)), saga_id), 'ask', ask, 'handler', handler, 'kind', kind, 'lane', lane,
  'status', case status when 'reserved' then 'pending' else status end, 'reminder', reminder,
  'dueAt', ${millisecondsOf('due_at')}, 'claim', claim, 'attempts', attempts, 'deferrals', deferrals,
  'callExpiresAt', ${millisecondsOf('call_expires_at')}, 'callAgain', call_again,
  'verdict', verdict, 'deadLetterId', dead_letter_id, 'cause', cause, 'envelope', envelope
)::text as task`;

export function parseTask({ task }: { task: string }): Task {
  const parsed = JSON.parse(task) as Task;
  return { ...parsed, ask: parsed.ask ?? undefined };
}

/** These keys' tasks, but for the queued ones, which can be many. A claim takes no key's lock, so the rows are locked too. */
export async function readTasks(
  session: Queryable,
  participant: string,
  keys: readonly Key[],
): Promise<Task[]> {
  const rows = await session.query<{ task: string }>(
    `select ${TASK_JSON} from unnest($2::text[], $3::text[]) as k (saga_id, handler)
     join quadrille.tasks using (saga_id, handler) where participant = $1 and status <> 'queued'
     for update of tasks`,
    [participant, ...columnsOf(keys)],
  );
  return rows.map(parseTask);
}

export interface StoredRecord {
  readonly record: string | null;
  readonly key: Buffer | null;
  readonly value: Buffer | null;
}

function storeRecord({
  key,
  value,
  headers,
  topic,
  partition,
  offset,
  timestamp,
}: IncomingRecord): unknown[] {
  const encoded = Object.entries(headers).map(([name, bytes]) => [name, bytes.toString('base64')]);
  return [JSON.stringify({ topic, partition, offset, timestamp, headers: encoded }), key, value];
}

export function restoreRecord({ record, key, value }: StoredRecord): IncomingRecord | undefined {
  if (record === null) return undefined;
  const stored = JSON.parse(record) as Omit<IncomingRecord, 'headers'> & { headers: [string, string][] };
  const headers = Object.fromEntries(
    stored.headers.map(([name, text]) => [name, Buffer.from(text, 'base64')]),
  );
  return { ...stored, headers, key, value };
}

export async function readRecord(session: Queryable, { id }: Task): Promise<IncomingRecord | undefined> {
  const [row] = await session.query<StoredRecord>(
    'select record::text, key, value from quadrille.tasks where id = $1',
    [id],
  );
  return row && restoreRecord(row);
}

function changingColumns(task: Task): unknown[] {
  const { id, kind, lane, status, dueAt, attempts, deferrals, callExpiresAt, callAgain, deadLetterId } = task;
  const json = [task.cause, task.verdict].map((value) => value && JSON.stringify(value));
  return [
    id,
    kind,
    lane,
    status,
    dueAt,
    attempts,
    deferrals,
    callExpiresAt,
    callAgain,
    deadLetterId,
    ...json,
  ];
}

// The conflict is an event delivered again while its first copy waits in a queue.
const INSERT = `
  insert into quadrille.tasks (
    id, kind, lane, status, due_at, attempts, deferrals, call_expires_at, call_again, dead_letter_id, cause,
    verdict, participant, saga_id, ask, handler, event_id, envelope, reminder, record, key, value
  ) values (
    $1, $2, $3, $4, ${timestampOf('$5')}, $6, $7, ${timestampOf('$8')}, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22
  ) on conflict (saga_id, participant, handler, event_id) where kind = 'event' do nothing`;

export function insertTask<Tx>(
  session: Session<Tx>,
  participant: string,
  task: Task,
  record?: IncomingRecord,
): void {
  const { ask = null, handler, envelope } = task;
  const about = [
    participant,
    rowIdOf(task),
    ask,
    handler,
    envelope?.id ?? null,
    envelope && JSON.stringify(envelope),
    task.reminder ? JSON.stringify(task.reminder) : null,
  ];
  session.queue(INSERT, [
    ...changingColumns(task),
    ...about,
    ...(record ? storeRecord(record) : [null, null, null]),
  ]);
}

const UPDATE = `
  update quadrille.tasks set kind = $2, lane = $3, status = $4, due_at = ${timestampOf('$5')}, attempts = $6,
    deferrals = $7, call_expires_at = ${timestampOf('$8')}, call_again = $9, dead_letter_id = $10, cause = $11,
    verdict = $12
  where id = $1`;

export function updateTask<Tx>(session: Session<Tx>, task: Task): void {
  session.queue(UPDATE, changingColumns(task));
}

export function deleteTask<Tx>(session: Session<Tx>, { id }: Task): void {
  session.queue('delete from quadrille.tasks where id = $1', [id]);
}

const QUEUED = `saga_id = $2 and participant = $1 and handler = $3 and lane = $4 and status = 'queued'`;

/** Lets the task behind this one run, now that this one has left its lane. */
export function promoteNext<Tx>(session: Session<Tx>, participant: string, task: Task): void {
  session.queue(
    `update quadrille.tasks set status = 'pending', due_at = quadrille.now()
     where id = (select id from quadrille.tasks where ${QUEUED} order by position limit 1)`,
    [participant, rowIdOf(task), task.handler, task.lane],
  );
}
