import { setImmediate } from 'node:timers/promises';
import type { Queryable } from '@quadrille/core/internal/database';
import type { Topology } from '@quadrille/core/internal/flows';
import { holdupsOf, type SagaView } from '@quadrille/core/internal/observe';
import { boxOf, namedAsks } from '../asks.ts';
import { iso, type Transaction } from '../sql.ts';
import type { Batch } from './batch.ts';
import { foremostOf, type History, sagasIn } from './history.ts';
import { arrivalsIn, historiesOf, saveRecords, thinOut } from './records.ts';
import { type Counted, saveTallies } from './tallies.ts';

/** Stores the batch's events and notes, and derives again each saga that gained one. */
export async function foldIn(transaction: Transaction, topology: Topology, batch: Batch): Promise<void> {
  const arrivals = arrivalsIn(batch);
  for await (const histories of historiesOf(transaction, [...arrivals.keys()])) {
    const grown = saveRecords(transaction, histories, arrivals);
    // Lets the statement leave, so that Postgres stores the records while the sagas are folded.
    await setImmediate();
    await fold(transaction, topology, grown);
  }
}

export async function refold(
  database: Queryable,
  topology: Topology,
  sagaIds: readonly string[],
): Promise<void> {
  for await (const histories of historiesOf(database, sagaIds)) await fold(database, topology, histories);
}

/** Derives each saga from all its records, so the order in which topics are read cannot matter. */
async function fold(
  database: Queryable,
  topology: Topology,
  histories: ReadonlyMap<string, History>,
): Promise<void> {
  if (histories.size === 0) return;
  const byId = [...histories].map(([id, history]) =>
    sagasIn(topology, history).map((saga) => ({ id, ...saga })),
  );
  const sagas = byId.flatMap((namesakes) => foremostOf(namesakes) ?? []);
  await saveSagas(database, sagas);
  await saveHoldups(database, byId.flat());
  const kept = new Set(sagas.map(({ id }) => id));
  await dropSettled(
    database,
    [...histories.keys()].filter((id) => !kept.has(id)),
  );
  await thinOut(database, histories);
}

/** New declarations can change what an unfinished saga waits on. */
export async function refoldUnfinished(database: Queryable, topology: Topology): Promise<void> {
  for (let after: string | undefined = ''; after !== undefined;) {
    const rows: { id: string }[] = await database.query(
      `select id from console.sagas where status in ('running', 'compensating', 'needs-attention') and id > $1
       order by id limit 10000`,
      [after],
    );
    await refold(
      database,
      topology,
      rows.map(({ id }) => id),
    );
    after = rows.at(-1)?.id;
  }
}

async function saveSagas(database: Queryable, sagas: readonly (SagaView & { id: string })[]): Promise<void> {
  const rows = sagas.map(({ id, flow, status, phase, ending, reason, startedAt, endedAt, timeline }) => ({
    id,
    flow,
    status,
    phase,
    ending,
    reason,
    started_at: iso(startedAt),
    ended_at: endedAt === undefined ? null : iso(endedAt),
    reached: Object.fromEntries(
      timeline
        .toReversed()
        .flatMap((entry) =>
          entry.kind === 'event' ? [[boxOf(entry.type, entry.ask), entry.tookMs ?? null]] : [],
        ),
    ),
  }));
  // The final select sees the table as it was before the insert. Its limit keeps Postgres to the index.
  const before = await database.query<Counted>(
    `with saved as (
       insert into console.sagas select * from json_populate_recordset(null::console.sagas, $1)
       on conflict (id) do update set (flow, status, ending, reason, started_at, ended_at, reached, phase) =
         (excluded.flow, excluded.status, excluded.ending, excluded.reason, excluded.started_at, excluded.ended_at, excluded.reached, excluded.phase))
     select old.* from unnest($2::text[]) wanted,
       lateral (select flow, status, reached from console.sagas where id = wanted limit 1) old`,
    [JSON.stringify(rows), rows.map(({ id }) => id)],
  );
  await saveTallies(database, before, rows);
}

/** A key that is no saga's is listed only while its work needs a person. */
async function dropSettled(database: Queryable, ids: readonly string[]): Promise<void> {
  if (ids.length === 0) return;
  const before = await database.query<Counted>(
    `with dropped as (
       delete from console.sagas where id = any($1) and ending is null returning id, flow, status, reached
     ), holdups as (delete from console.holdups where saga_id in (select id from dropped))
     select flow, status, reached from dropped`,
    [ids],
  );
  if (before.length > 0) await saveTallies(database, before, []);
}

async function saveHoldups(
  database: Queryable,
  sagas: readonly (SagaView & { id: string })[],
): Promise<void> {
  const rows = sagas.flatMap((saga) =>
    holdupsOf(saga).map((holdup) => {
      const { asks, askCount } = namedAsks(holdup);
      return {
        ...holdup,
        problem: undefined,
        asks,
        ask_count: askCount,
        saga_id: saga.id,
        flow: saga.flow,
        since: iso(holdup.since),
        due_at: holdup.dueAt === Infinity ? 'infinity' : iso(holdup.dueAt),
      };
    }),
  );
  await database.query(
    `with old as (delete from console.holdups where saga_id = any($2))
     insert into console.holdups select * from json_populate_recordset(null::console.holdups, $1)`,
    [JSON.stringify(rows), sagas.map(({ id }) => id)],
  );
}
