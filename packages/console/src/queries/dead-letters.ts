import type { Note } from '@quadrille/core';
import type { Queryable } from '@quadrille/core/internal/database';
import { cursorOf, type DeadLetterFilter, type DeadLetterQuery } from '../api/requests.ts';
import type { DeadLetter, DeadLetterGroup, Page } from '../api/shapes.ts';
import { Conditions, isoOf, pageOf } from '../sql.ts';

type DeadLetterNote = Extract<Note, { type: 'dead-letter' }>;

/** No repair is under way. A command that has had no effect for a minute may be sent again. */
export const AVAILABLE = `(repair_id is null or coalesce(sent_at < now() - interval '1 minute', false))`;
export const MAX_GROUPS = 100;

export function openAndMatching(filter: DeadLetterFilter): Conditions {
  return new Conditions()
    .add('open')
    .add('id = ?', filter.id)
    .add('participant = ?', filter.participant)
    .add('handler = ?', filter.handler)
    .add('cause = ?', filter.cause)
    .add('saga_id = ?', filter.sagaId)
    .add('time <= ?', filter.until);
}

/** The open ones, newest first. */
export async function listDeadLetters(
  database: Queryable,
  query: DeadLetterQuery,
): Promise<Page<DeadLetter>> {
  const where = openAndMatching(query).add('(time, id) < (?, ?)', query.after?.time, query.after?.id);
  const rows = await database.query<
    Pick<DeadLetter, 'id' | 'time' | 'handler' | 'requested'> & { note: DeadLetterNote }
  >(
    `select id, ${isoOf('time')} as time, handler, note,
       (select action from console.repairs where repairs.id = repair_id and not ${AVAILABLE}) as requested
     from console.dead_letters letter where ${where.sql}
     order by letter.time desc, id desc limit ${query.limit + 1}`,
    where.parameters,
  );
  const letters = rows.map(({ note, ...row }) => ({ ...note, ...row }));
  return pageOf(letters, query.limit, ({ time, id }) => cursorOf(time, id));
}

export async function isKnownDeadLetter(database: Queryable, id: string): Promise<boolean> {
  return (await database.query('select from console.dead_letters where id = $1', [id])).length > 0;
}

/** The largest groups. Each row also carries the total, over every group. */
export function groupDeadLetters(database: Queryable): Promise<(DeadLetterGroup & { total: number })[]> {
  return database.query(
    `select participant, handler, cause, count(*)::int, count(*) filter (where ${AVAILABLE})::int as available,
       count(*) filter (where ${AVAILABLE} and note ->> 'undiscardable' = 'true')::int as undiscardable,
       ${isoOf('min(time)')} as oldest, ${isoOf('max(time)')} as newest, (sum(count(*)) over ())::int as total
     from console.dead_letters where open group by 1, 2, 3 order by 4 desc, 1, 2, 3 limit ${MAX_GROUPS}`,
  );
}
