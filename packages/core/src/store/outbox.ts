import type { Queryable, Session } from '../database/session.ts';
import { type Count, countOf, forEachCount, Rows } from './rows.ts';
import { type StateRow, STATES, upsertStates } from './states.ts';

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

// The bodies travel apart, as one binary parameter: no escaping, no hex.
const ENTRIES = new Rows<{ entry: OutboxEntry; start: number }>({
  event: ['text', ({ entry }) => entry.event],
  key: ['text', ({ entry }) => entry.key],
  schema: ['text', ({ entry }) => entry.schema],
  body_start: ['int', ({ start }) => start],
  body_length: ['int', ({ entry }) => entry.body.length],
  solitary: ['boolean', ({ entry }) => entry.solitary],
  headers: ['json', ({ entry }) => entry.headers],
});

/** From `$1` to `$9`. */
function parametersOf(participant: string, entries: readonly OutboxEntry[], count: Count): unknown[] {
  let end = 1;
  const placed = entries.map((entry) => ({ entry, start: (end += entry.body.length) - entry.body.length }));
  return [participant, Buffer.concat(entries.map(({ body }) => body)), ...ENTRIES.parameters(count, placed)];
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

const WRITE = forEachCount((entries) =>
  forEachCount(
    (states) => `with saved as (${upsertStates(states, 10)}) ${insertOf(ENTRIES.source(entries, 3))}`,
  ),
);

/** Writes steps' states and their events in one statement. */
export function writeOutbox<Tx>(
  session: Session<Tx>,
  participant: string,
  entries: readonly OutboxEntry[],
  states: readonly StateRow[],
  onWritten: (rows: OutboxRow[]) => void,
): void {
  const [ofEntries, ofStates] = [countOf(entries), countOf(states)];
  session.queue<Inserted>(
    WRITE[ofEntries][ofStates],
    [...parametersOf(participant, entries, ofEntries), ...STATES.parameters(ofStates, states)],
    (inserted) => onWritten(withIds(entries, inserted)),
  );
}

// Others compare a saga's start with their databases' clocks, so it comes from this one's.
const START = `date_trunc('milliseconds', quadrille.now())`;
const START_TEXT = `to_char(${START} at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;
const STAMPED_HEADERS = `'{"ce_sagastart":"' || ${START_TEXT} || '",' || substr(headers::text, 2)`;

const FIRST_STATES = new Rows<{ key: string; detail: unknown }>({
  key: ['text', ({ key }) => key],
  detail: ['text', ({ detail }) => (detail === undefined ? null : JSON.stringify(detail))],
});

// The primary key settles a race between two begins, so this needs no lock of its own.
const BEGIN = forEachCount(
  (count) => `
    with begun as (
      insert into quadrille.states (saga_id, participant, handler, status, flow_version, saga_start, deadline, detail)
      select key, $1, $10, 'running', $11, ${START}, quadrille.now() + $12::float8 * interval '1 ms', detail::json
      from ${FIRST_STATES.source(count, 13)} order by key
      on conflict do nothing
      returning saga_id
    ) ${insertOf(`${ENTRIES.source(count, 3)} where key in (select saga_id from begun)`, STAMPED_HEADERS, `, ${START_TEXT} as "sagaStart"`)}`,
);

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
  const count = countOf(entries);
  const states = entries.map(({ key }, index) => ({ key, detail: details[index] }));
  const inserted = await session.query<Inserted>(BEGIN[count], [
    ...parametersOf(participant, entries, count),
    handler,
    flowVersion,
    deadlineMs,
    ...FIRST_STATES.parameters(count, states),
  ]);
  return withIds(entries, inserted);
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
