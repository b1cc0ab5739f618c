import type { Queryable } from '../database/session.ts';
import { ASK_MARK, type Key, timestampOf } from './states.ts';

// An ask never holds the mark, so the rows of a saga whose id goes on with one are told apart.
const ofSaga = (prefix: string, handler: string): string => `
  saga_id > ${prefix} and saga_id < ${prefix} || '~' and participant = $1 and handler = ${handler}
  and strpos(substr(saga_id, length(${prefix}) + 1), '${ASK_MARK}') = 0`;
const OF_SAGA = ofSaga('$2', '$3');

/** The asks that a step has for a saga, of these statuses or of any. A parked trigger counts as `idle`. */
export async function readAsks(
  session: Queryable,
  participant: string,
  { sagaId, handler }: Key,
  statuses?: readonly string[],
): Promise<string[]> {
  const rows = await session.query<{ ask: string }>(
    `select distinct substr(saga_id, length($2) + 1) as ask from (
       select saga_id, status from quadrille.states where ${OF_SAGA}
       union all select saga_id, 'idle' from quadrille.tasks where ${OF_SAGA} and status = 'dead' and kind <> 'answer'
     ) as known where $4::text[] is null or status = any($4) order by 1`,
    [participant, sagaId + ASK_MARK, handler, statuses ?? null],
  );
  return rows.map(({ ask }) => ask);
}

/** The sagas for which exactly one ask is done, each with that ask. */
export async function readSoleAsks<Saga extends Key>(
  database: Queryable,
  participant: string,
  sagas: readonly Saga[],
): Promise<[Saga, string][]> {
  const rows = await database.query<{ n: number; ask: string }>(
    `select n::int, min(substr(saga_id, length(prefix) + 1)) as ask
     from unnest((select $2::text[]), (select $3::text[])) with ordinality as k (prefix, step, n),
       lateral (select saga_id from quadrille.states where ${ofSaga('prefix', 'step')} and status = 'done' limit 2) as done
     group by n having count(*) = 1`,
    [participant, sagas.map(({ sagaId }) => sagaId + ASK_MARK), sagas.map(({ handler }) => handler)],
  );
  return rows.map(({ n, ask }) => [sagas[n - 1] as Saga, ask]);
}

/** Makes tombstones of a saga's asks, and returns how many. With `endedAt`, they are pruned by that time. */
export async function confirmAsks(
  session: Queryable,
  participant: string,
  { sagaId, handler }: Key,
  endedAt: number | undefined,
): Promise<number> {
  const confirmed = await session.query(
    `update quadrille.states set status = 'confirmed', detail = null, saga_start = greatest(saga_start, ${timestampOf('$4')})
     where ${OF_SAGA} and status = 'done' returning 1`,
    [participant, sagaId + ASK_MARK, handler, endedAt ?? null],
  );
  return confirmed.length;
}
