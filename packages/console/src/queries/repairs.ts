import type { Queryable } from '@quadrille/core/internal/database';
import type { RepairedQuery } from '../api/repair-requests.ts';
import type { Repair, RepairedLetter } from '../api/repair-shapes.ts';
import type { Page } from '../api/shapes.ts';
import { type Paging, readPage } from '../paging.ts';
import { type Fate, type Outcome, OUTCOMES, resultOf } from '../repair/wire.ts';
import { Conditions, isoOf } from '../sql.ts';

/** A repair sends something at least once a second. */
const STALLED_AFTER_SECONDS = 5;
/** After this long, whatever was sending a repair elsewhere is taken to be gone. */
const GONE_AFTER_SECONDS = 60;
const SHOWN_IN_OVERVIEW = 5;
const AWAITED: readonly Outcome[] = ['queued', 'running', 'retrying'];
const CLOSED: readonly Outcome[] = [
  'running',
  'retrying',
  'mended',
  'failed-again',
  'too-late',
  'discarded',
  'superseded',
];

interface Row extends Omit<Repair, 'state' | 'outcomes' | 'refused'> {
  readonly counts: Partial<Repair['outcomes']> | null;
  readonly silentSeconds: number;
}

export async function findRepair(database: Queryable, id: number): Promise<Repair | undefined> {
  const [repair] = await repairsWhere(database, new Conditions().add('id = ?', id), 1);
  return repair;
}

/** Newest first. */
export function listRepairs(database: Queryable, paging: Paging<number>): Promise<Page<Repair>> {
  const where = new Conditions();
  return readPage<Repair, number>(paging, {
    where,
    key: ['requested_at', 'id'],
    keyAt: (id) => `select requested_at, id from console.repairs where id = ${where.bind(id)}`,
    cursorOf: ({ id }) => String(id),
    read: (order, limit) => repairsWhere(database, where, limit, order),
  });
}

export async function repairsUnderWay(database: Queryable): Promise<Repair[]> {
  const where = new Conditions().add(
    `(exists (select from console.repair_letters where repair_id = id and outcome in ('unsent', 'queued', 'running', 'retrying'))
      or elsewhere and last_sent_at > now() - interval '${GONE_AFTER_SECONDS} seconds')`,
  );
  const repairs = await repairsWhere(database, where, 2 * SHOWN_IN_OVERVIEW);
  return repairs.filter(({ state }) => state !== 'finished').slice(0, SHOWN_IN_OVERVIEW);
}

async function repairsWhere(
  database: Queryable,
  where: Conditions,
  limit: number,
  order = 'requested_at desc, id desc',
): Promise<Repair[]> {
  const letters = `console.repair_letters entry join console.dead_letters letter on letter.id = letter_id
    where entry.repair_id = repair.id`;
  const rows = await database.query<Row>(
    `select id, action, filter, requested_by as "requestedBy", ${isoOf('requested_at')} as "requestedAt", rate, total,
       done, elsewhere, problem, stopped_by as "stoppedBy", ${isoOf('stopped_at')} as "stoppedAt", counts, entries.sent,
       extract(epoch from now() - greatest(requested_at, last_sent_at))::float8 as "silentSeconds",
       (select json_build_object('participant', participant, 'handler', handler, 'sagaId', saga_id)
        from ${letters} and total = 1 limit 1) as "only",
       array(select distinct participant from ${letters} and outcome = 'queued' order by 1) as "waitingFor"
     from (select * from console.repairs where ${where.sql} order by ${order} limit ${limit}) repair,
     lateral (
       select json_object_agg(outcome, count) as counts, coalesce(sum(sent), 0)::int as sent from (
         select outcome, count(*), count(sent_at) as sent from console.repair_letters where repair_id = repair.id group by 1) tally) entries
     order by ${order}`,
    where.parameters,
  );
  return rows.map(repairOf);
}

function repairOf({ counts, silentSeconds, ...row }: Row): Repair {
  const outcomes = Object.fromEntries(
    OUTCOMES.map((name) => [name, counts?.[name] ?? 0]),
  ) as Repair['outcomes'];
  const sumOf = (names: readonly Outcome[]): number => names.reduce((sum, name) => sum + outcomes[name], 0);
  // Of a repair that is sent elsewhere, only the dead letters whose commands have been read are known.
  const unlisted = Math.max(0, row.total - sumOf(OUTCOMES));
  outcomes[row.elsewhere && silentSeconds < GONE_AFTER_SECONDS ? 'unsent' : 'unknown'] += unlisted;

  const isStalled = row.problem !== null || silentSeconds > STALLED_AFTER_SECONDS;
  const sending = isStalled ? 'stalled' : 'sending';
  const state = outcomes.unsent > 0 ? sending : sumOf(AWAITED) > 0 ? 'waiting' : 'finished';
  return {
    ...row,
    state,
    outcomes,
    problem: state === 'stalled' ? row.problem : null,
    sent: row.sent + (row.elsewhere ? 0 : unlisted),
    done: Math.max(row.done, sumOf(CLOSED)),
    refused: outcomes.refused,
  };
}

/** Sorted by id. */
export function listRepaired(
  database: Queryable,
  repairId: number,
  query: RepairedQuery,
): Promise<Page<RepairedLetter>> {
  const where = new Conditions().add('entry.repair_id = ?', repairId).add('outcome = ?', query.outcome);
  return readPage<RepairedLetter, string>(query, {
    where,
    key: ['letter_id'],
    ascends: true,
    keyAt: (id) => where.bind(id),
    cursorOf: ({ id }) => id,
    read: (order, limit) => repairedWhere(database, where, order, limit),
  });
}

async function repairedWhere(
  database: Queryable,
  where: Conditions,
  order: string,
  limit: number,
): Promise<RepairedLetter[]> {
  const rows = await database.query<Omit<RepairedLetter, 'cause' | 'settledBy'> & { fate: Fate | null }>(
    `select letter_id as id, outcome, participant, handler, saga_id as "sagaId", fate,
       (select status from console.sagas where id = saga_id) as "sagaStatus"
     from console.repair_letters entry left join console.dead_letters letter on letter.id = letter_id
     where ${where.sql} order by ${order} limit ${limit}`,
    where.parameters,
  );
  return rows.map(({ fate, ...row }): RepairedLetter => {
    if (row.outcome === 'retrying' || row.outcome === 'failed-again') return { ...row, cause: fate?.failure };
    if (row.outcome !== 'superseded' || !fate?.obeyed) return row;
    const { type: action, requestedBy } = fate.obeyed;
    return { ...row, settledBy: { action, requestedBy, outcome: resultOf(fate) } };
  });
}
