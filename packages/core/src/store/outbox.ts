import type { Queryable, Session } from '../database/session.ts';
import { stateParameters, type StateRow, upsertStates } from './states.ts';

export interface OutboxEntry {
  readonly event: string;
  readonly key: string;
  /** Null for a journal note, which is JSON. */
  readonly schema: string | null;
  readonly body: Buffer;
  readonly headers: Record<string, string>;
  /** Its saga has no other event on this topic, so it need not wait its turn in the table. */
  readonly solitary: boolean;
}

export interface OutboxRow extends OutboxEntry {
  readonly id: string;
}

/** How long the relay leaves a row to a writer that means to publish it from memory. */
const HEAD_START = `interval '3 seconds'`;

function insertOf(source: string, headers = 'headers::text', returning = ''): string {
  return `
    insert into quadrille.outbox (participant, event, key, schema, body, headers, due_at)
    select $1, event, key, schema, substring($2::bytea from body_start for body_length), ${headers},
      case when solitary then quadrille.now() + ${HEAD_START} else '-infinity' end
    from ${source} order by n
    returning id::text, event, key ${returning}`;
}

// Bodies travel as one binary parameter, and headers as one JSON value: no escaping, no hex.
const ENTRIES = `rows from (
    unnest($3::text[]), unnest($4::text[]), unnest($5::text[]), unnest($6::int[]), unnest($7::int[]),
    unnest($8::boolean[]), json_array_elements($9::json)
  ) with ordinality as e (event, key, schema, body_start, body_length, solitary, headers, n)`;

function parametersOf(participant: string, entries: readonly OutboxEntry[]): unknown[] {
  let end = 1;
  return [
    participant,
    Buffer.concat(entries.map((entry) => entry.body)),
    entries.map((entry) => entry.event),
    entries.map((entry) => entry.key),
    entries.map((entry) => entry.schema),
    entries.map((entry) => (end += entry.body.length) - entry.body.length),
    entries.map((entry) => entry.body.length),
    entries.map((entry) => entry.solitary),
    JSON.stringify(entries.map((entry) => entry.headers)),
  ];
}

interface Inserted {
  readonly id: string;
  readonly event: string;
  readonly key: string;
  readonly sagaStart?: string;
}

function withIds(entries: readonly OutboxEntry[], inserted: readonly Inserted[]): OutboxRow[] {
  // Both are in one order, but a repeated `begin` inserts nothing.
  let next = 0;
  const rows: OutboxRow[] = [];
  for (const entry of entries) {
    const row = inserted[next];
    if (row?.key !== entry.key || row.event !== entry.event) continue;
    if (row.sagaStart) entry.headers.ce_sagastart = row.sagaStart;
    rows.push({ id: row.id, ...entry });
    next++;
  }
  return rows;
}

const WRITE = `with saved as (${upsertStates(10)}) ${insertOf(ENTRIES)}`;

/** Writes steps' states and their events in one statement. */
export function writeOutbox<Tx>(
  session: Session<Tx>,
  participant: string,
  entries: readonly OutboxEntry[],
  states: readonly StateRow[],
  onWritten: (rows: OutboxRow[]) => void,
): void {
  session.queue<Inserted>(
    WRITE,
    [...parametersOf(participant, entries), ...stateParameters(states)],
    (inserted) => onWritten(withIds(entries, inserted)),
  );
}

// Others compare a saga's start with their databases' clocks, so it comes from this one's.
const START = `date_trunc('milliseconds', quadrille.now())`;
const START_TEXT = `to_char(${START} at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;
const STAMPED_HEADERS = `'{"ce_sagastart":"' || ${START_TEXT} || '",' || substr(headers::text, 2)`;

// The primary key settles a race between two begins, so this needs no lock of its own.
const BEGIN = `
  with begun as (
    insert into quadrille.states (saga_id, participant, handler, status, flow_version, saga_start, deadline, detail)
    select key, $1, $10, 'running', $11, ${START}, quadrille.now() + $12::float8 * interval '1 ms', detail::json
    from unnest($4::text[], $13::text[]) as s (key, detail) order by key
    on conflict do nothing
    returning saga_id
  ) ${insertOf(`${ENTRIES} where key in (select saga_id from begun)`, STAMPED_HEADERS, `, ${START_TEXT} as "sagaStart"`)}`;

export interface Beginning {
  readonly handler: string;
  readonly flowVersion: number;
  readonly deadlineMs: number;
  /** One for each entry. */
  readonly details: readonly unknown[];
}

/** Stores each new saga's row with its start event, and returns the events of those that were new. */
export async function writeBeginnings(
  session: Queryable,
  participant: string,
  { handler, flowVersion, deadlineMs, details }: Beginning,
  entries: readonly OutboxEntry[],
): Promise<OutboxRow[]> {
  const json = details.map((detail) => (detail === undefined ? null : JSON.stringify(detail)));
  const parameters = [...parametersOf(participant, entries), handler, flowVersion, deadlineMs, json];
  return withIds(entries, await session.query<Inserted>(BEGIN, parameters));
}

/** Counts those of these rows that still exist: a caller's savepoint may have rolled some back. */
export function countOutbox<Tx>(
  session: Session<Tx>,
  participant: string,
  rows: readonly OutboxRow[],
  onCount: (count: number) => void,
): void {
  session.queue<{ count: number }>(
    'select count(*)::int from quadrille.outbox where participant = $1 and event = any($2) and id = any($3::bigint[])',
    [participant, [...new Set(rows.map((row) => row.event))], rows.map((row) => row.id)],
    ([found]) => onCount(found?.count ?? 0),
  );
}
