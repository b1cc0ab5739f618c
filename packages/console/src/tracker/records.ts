import type { Note } from '@quadrille/core';
import type { Queryable } from '@quadrille/core/internal/database';
import type { Transaction } from '../sql.ts';
import type { Batch, TrackedEvent } from './batch.ts';
import { type History, isOfDeletedSaga } from './history.ts';

const SAGAS_AT_ONCE = 500;
/** Of a run of like records, such as a stuck undo's retries, this many are kept at each end. */
const KEPT_AT_EACH_END = 10;
/** A bound on memory. A saga's events come first, so its ending is never left out. */
const MAX_RECORDS_PER_SAGA = 200_000;
/** Sagas with more records than this, as a plan with many branches has, are read one at a time. */
const MAX_RECORDS_IN_COMPANY = 1000;

/** A record that has been read, and may or may not be stored already. */
export type Arrival = { readonly id: string } & (
  | { readonly kind: 'event'; readonly body: TrackedEvent; readonly payload: string | undefined }
  | { readonly kind: 'note'; readonly body: Note }
);

/** By saga id. */
export function arrivalsIn({ events, notes }: Batch): Map<string, Arrival[]> {
  const arrivals = new Map<string, Arrival[]>();
  const add = (sagaId: string, arrival: Arrival): void => {
    if (!arrivals.get(sagaId)?.push(arrival)) arrivals.set(sagaId, [arrival]);
  };
  for (const { sagaId, event, payload } of events)
    add(sagaId, { id: recordId(event), kind: 'event', body: event, payload });
  for (const note of notes)
    if (note.sagaId) add(note.sagaId, { id: recordId(note), kind: 'note', body: note });
  return arrivals;
}

/** Stores what is new to these histories, and adds it to them. Returns those that gained a record. */
export function saveRecords(
  transaction: Transaction,
  histories: ReadonlyMap<string, History>,
  arrivals: ReadonlyMap<string, readonly Arrival[]>,
): Map<string, History> {
  const rows: object[] = [];
  const grown = new Map<string, History>();
  for (const [sagaId, history] of histories) {
    const known = new Set([...history.events, ...history.notes].map(recordId));
    for (const arrival of arrivals.get(sagaId) ?? []) {
      if (known.has(arrival.id) || isOfDeletedSaga(history, arrival.body)) continue;
      known.add(arrival.id);
      if (arrival.kind === 'event') history.events.push(arrival.body);
      else history.notes.push(arrival.body);
      rows.push({ saga_id: sagaId, ...arrival });
      grown.set(sagaId, history);
    }
  }
  // Spares these rows the trigger that does the same for older consoles.
  transaction.queue('set local console.heeds_deleted = on');
  transaction.queue(
    `insert into console.records
     select saga_id, id, kind, body, decode(payload, 'base64')
     from json_to_recordset($1) as row (saga_id text, id text, kind text, body json, payload text)
     on conflict do nothing`,
    [JSON.stringify(rows)],
  );
  return grown;
}

export function recordId({ type, id }: Pick<TrackedEvent, 'type' | 'id'>): string {
  return `${type} ${id}`;
}

/** The small ones some hundreds at a time, and each large one alone. */
export async function* historiesOf(
  database: Queryable,
  sagaIds: readonly string[],
): AsyncGenerator<Map<string, History>> {
  for (let from = 0; from < sagaIds.length; from += SAGAS_AT_ONCE) {
    const histories = await loadHistories(
      database,
      sagaIds.slice(from, from + SAGAS_AT_ONCE),
      MAX_RECORDS_IN_COMPANY,
    );
    const large = [...histories].filter(
      ([, { events, notes }]) => events.length + notes.length === MAX_RECORDS_IN_COMPANY,
    );
    for (const [id] of large) histories.delete(id);
    yield histories;
    for (const [id] of large) yield await loadHistories(database, [id]);
  }
}

export async function loadHistories(
  database: Queryable,
  sagaIds: readonly string[],
  limit: number = MAX_RECORDS_PER_SAGA,
): Promise<Map<string, History>> {
  const rows = await database.query<
    { saga_id: string } & (
      | { kind: 'event'; body: TrackedEvent }
      | { kind: 'note'; body: Note }
      | { kind: 'deleted'; body: number }
    )
  >(
    `select record.* from unnest($1::text[]) wanted, lateral (
       (select saga_id, kind, body from console.records where saga_id = wanted order by kind limit ${limit})
       union all (select id, 'deleted', to_json(until) from console.deleted where id = wanted limit 1)) record`,
    [sagaIds],
  );
  const histories = new Map(sagaIds.map((id): [string, History] => [id, { events: [], notes: [] }]));
  for (const row of rows) {
    const history = histories.get(row.saga_id);
    if (row.kind === 'event') history?.events.push(row.body);
    else if (row.kind === 'note') history?.notes.push(row.body);
    else if (history) history.deletedUntil = row.body;
  }
  return histories;
}

/** Deletes the middle of long runs, so that a saga which fails for weeks stays cheap to read. */
export async function thinOut(database: Queryable, histories: ReadonlyMap<string, History>): Promise<void> {
  const surplus = [...histories].flatMap(([sagaId, history]) =>
    surplusOf(history).map((id) => ({ saga_id: sagaId, id })),
  );
  if (surplus.length === 0) return;
  await database.query(
    `delete from console.records using json_to_recordset($1) as surplus (saga_id text, id text)
     where records.saga_id = surplus.saga_id and records.id = surplus.id`,
    [JSON.stringify(surplus)],
  );
}

function surplusOf({ events, notes }: History): string[] {
  if (events.length + notes.length <= 2 * KEPT_AT_EACH_END) return [];
  const repeatable = [
    ...events.map((event) => ({ run: `${event.type} ${event.ask}`, id: recordId(event), time: event.time })),
    ...notes.flatMap((note) =>
      note.type === 'retry'
        ? { run: `task ${note.taskId}`, id: recordId(note), time: Date.parse(note.time) }
        : [],
    ),
  ].toSorted((a, b) => a.time - b.time);
  const runs = new Map<string, string[]>();
  for (const { run, id } of repeatable) if (!runs.get(run)?.push(id)) runs.set(run, [id]);
  return [...runs.values()].flatMap((ids) => ids.slice(KEPT_AT_EACH_END, -KEPT_AT_EACH_END));
}
