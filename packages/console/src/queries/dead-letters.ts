import type { Queryable } from '@quadrille/core/internal/database';
import type { DeadLetterFilter, DeadLetterQuery } from '../api/repair-requests.ts';
import type { Causes, DeadLetter, DeadLetterGroup } from '../api/repair-shapes.ts';
import { type Cursor, cursorOf } from '../api/requests.ts';
import type { Page } from '../api/shapes.ts';
import { JUNK_KINDS } from '../junk.ts';
import { readPage } from '../paging.ts';
import type { DeadLetterNote } from '../repair/wire.ts';
import { Conditions, isoOf } from '../sql.ts';

/** No repair has reserved it. A command that has had no answer for a minute may have been lost, so another may follow. */
export const AVAILABLE = `(repair_id is null or coalesce(sent_at < now() - interval '1 minute', false))`;
export const MAX_GROUPS = 100;

const IS_JUNK = `note -> 'cause' ->> 'kind' = any('{${JUNK_KINDS.join()}}')`;

/** The counts that the API gives for any set of dead letters. */
export const TALLIES = `count(*)::int, count(*) filter (where ${AVAILABLE})::int as available,
  count(*) filter (where ${AVAILABLE} and note ->> 'undiscardable' = 'true')::int as undiscardable,
  count(*) filter (where sent_at is not null)::int as queued,
  count(failed_again)::int as "failedAgain", count(*) filter (where ${IS_JUNK})::int as unreadable`;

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
export function listDeadLetters(database: Queryable, query: DeadLetterQuery): Promise<Page<DeadLetter>> {
  const where = openAndMatching(query);
  return readPage<DeadLetter, Cursor>(query, {
    where,
    key: ['letter.time', 'id'],
    keyAt: ({ time, id }) => `${where.bind(time)}, ${where.bind(id)}`,
    cursorOf: ({ time, id }) => cursorOf(time, id),
    read: (order, limit) => deadLettersWhere(database, where, order, limit),
  });
}

async function deadLettersWhere(
  database: Queryable,
  where: Conditions,
  order: string,
  limit: number,
): Promise<DeadLetter[]> {
  const rows = await database.query<
    Omit<DeadLetter, keyof DeadLetterNote> &
      Pick<DeadLetter, 'id' | 'time' | 'handler'> & { note: DeadLetterNote }
  >(
    `select id, ${isoOf('time')} as time, handler, note, failed_again as "failedAgain", ${IS_JUNK} as unreadable,
       exists (select from console.sagas where id = letter.saga_id limit 1 offset 0) as "hasSaga",
       ${AVAILABLE} as available, (
         select action from console.repairs where id = coalesce((
           select repair_id from console.repair_letters where letter_id = letter.id and outcome = 'queued'
           order by position, sent_at limit 1), letter.repair_id)) as requested
     from console.dead_letters letter where ${where.sql}
     order by ${order} limit ${limit}`,
    where.parameters,
  );
  return rows.map(({ note, ...row }) => ({ ...note, ...row }));
}

/** Open or not. */
export async function findDeadLetter(database: Queryable, id: string): Promise<DeadLetterNote | undefined> {
  const [row] = await database.query<{ note: DeadLetterNote }>(
    'select note from console.dead_letters where id = $1',
    [id],
  );
  return row?.note;
}

/** The largest groups. Each row also carries the totals, over every group. */
export function groupDeadLetters(
  database: Queryable,
  filter: DeadLetterFilter = {},
): Promise<(DeadLetterGroup & Omit<Causes, 'items'>)[]> {
  const where = openAndMatching(filter);
  return database.query(
    `select largest.*, example.*
     from (
       select *, (sum(count) over ())::int as total, (sum(available) over ())::int as "totalAvailable",
         (count(*) over ())::int as "totalGroups"
       from (
         select participant, handler, cause, ${TALLIES}, max(id) as "exampleId",
           ${isoOf('min(time)')} as oldest, ${isoOf('max(time)')} as newest
         from console.dead_letters where ${where.sql} group by 1, 2, 3) groups
       order by count desc, participant, handler, cause limit ${MAX_GROUPS}) largest,
       lateral (select note -> 'cause' ->> 'message' as example, note -> 'cause' ->> 'kind' as kind
                from console.dead_letters where id = "exampleId" limit 1) example
     order by count desc, participant, handler, cause`,
    where.parameters,
  );
}

export async function listCauses(database: Queryable, filter: DeadLetterFilter): Promise<Causes> {
  const items = await groupDeadLetters(database, filter);
  const { total = 0, totalAvailable = 0, totalGroups = 0 } = items[0] ?? {};
  return { items, total, totalAvailable, totalGroups };
}
