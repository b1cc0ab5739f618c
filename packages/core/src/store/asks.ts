import type { Queryable } from '../database/session.ts';
import { ASK_MARK, type Key, timestampOf } from './states.ts';

// An ask never holds the mark, so the rows of a saga whose id goes on with one are told apart.
const OF_SAGA = `
  saga_id > $2 and saga_id < $2 || '~' and participant = $1 and handler = $3
  and strpos(substr(saga_id, length($2) + 1), '${ASK_MARK}') = 0`;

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
