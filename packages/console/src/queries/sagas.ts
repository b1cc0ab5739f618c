import { type Cursor, cursorOf, NONE, type SagaFilter, type SagaQuery } from '../api/requests.ts';
import type { SagaPage, SagaSummary } from '../api/shapes.ts';
import type { Context } from '../context.ts';
import { readPage } from '../paging.ts';
import { Conditions, isoOf } from '../sql.ts';

/** The name of the ask that a row of `holdups` concerns. */
export const ASK_SQL = `split_part(asks ->> 0, '/', 1)`;

/** The filters that one and the same holdup must meet, with what each is compared to. */
const HOLDUP_FILTERS = [
  ['state', 'state'],
  ['participant', 'participant'],
  ['handler', 'handler'],
  ['owes', `coalesce(owes, '${NONE}')`],
  ['work', `coalesce(work, '${NONE}')`],
  ['cause', `coalesce(nullif(cause, ''), '${NONE}')`],
  ['ask', ASK_SQL],
] as const;

/** Core's `isStuck`, for a row of `holdups`. */
export function stuckSql(patienceMs: number): string {
  return `(state in ('dead-letter', 'stuck') or due_at <= now() - interval '1 ms' * ${patienceMs})`;
}

export function asksAboutHoldups(filter: SagaFilter): boolean {
  return HOLDUP_FILTERS.some(([name]) => filter[name] !== undefined);
}

/** Both the list and its counts select by this, so they cannot disagree. */
export function sagasMatching(
  filter: SagaFilter & Pick<SagaQuery, 'status' | 'stuck'>,
  patienceMs: number,
): Conditions {
  const time = `${filter.time}_at`;
  const where = new Conditions()
    .add('status = ?', filter.status)
    .add('starts_with(id, ?)', filter.id)
    .add(`${time} is not null`)
    .add(`${time} >= ?`, filter.from)
    .add(`${time} < ?`, filter.to);
  const held = HOLDUP_FILTERS.flatMap(([name, sql]) =>
    filter[name] === undefined ? [] : `${sql} = ${where.bind(filter[name])}`,
  ).concat(filter.stuck ? stuckSql(patienceMs) : []);
  // An id that several flows use is listed under one of them, but has the holdups of all.
  if (!asksAboutHoldups(filter)) where.add('flow = ?', filter.flow);
  else if (filter.flow) held.push(`flow = ${where.bind(filter.flow)}`);
  // As an array, so that the few held-up sagas are fetched by id, and not sought among all the rest.
  if (held.length > 0)
    where.add(`id = any(array(select saga_id from console.holdups where ${held.join(' and ')}))`);
  return where;
}

/** Newest first. A search by id goes by id, since sorting by time would first read every match. */
export async function listSagas(
  { database, patienceMs }: Pick<Context, 'database' | 'patienceMs'>,
  query: SagaQuery,
): Promise<SagaPage> {
  const cursorAt = ({ startedAt, endedAt, id }: SagaSummary): string =>
    cursorOf((query.time === 'ended' && endedAt) || startedAt, id);
  const where = sagasMatching(query, patienceMs);
  const page = await readPage<SagaSummary, Cursor>(query, {
    where,
    key: query.id ? ['id'] : [`${query.time}_at`, 'id'],
    keyAt: ({ time, id }) => (query.id ? where.bind(id) : `${where.bind(time)}, ${where.bind(id)}`),
    cursorOf: cursorAt,
    read: (order, limit) =>
      database.query(
        `select id, flow, status, phase, ending, reason, ${isoOf('started_at')} as "startedAt", ${isoOf('ended_at')} as "endedAt",
       array(select json_build_object('state', state, 'participant', participant, 'handler', handler, 'owes', owes,
               'work', work, 'asks', asks, 'askCount', ask_count,
               'cause', cause, 'since', ${isoOf('since')}, 'stuck', ${stuckSql(patienceMs)})
             from console.holdups where saga_id = page.id) as holdups
     from (select * from console.sagas where ${where.sql} order by ${order} limit ${limit}) page
     order by ${order}`,
        where.parameters,
      ),
  });
  // With a space, the cursor sorts just above the first row.
  return { ...page, here: page.items[0] && `${cursorAt(page.items[0])} ` };
}
