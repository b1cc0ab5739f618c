import { cursorOf, type SagaQuery } from '../api/requests.ts';
import type { Page, SagaSummary } from '../api/shapes.ts';
import type { Context } from '../context.ts';
import { Conditions, isoOf, pageOf } from '../sql.ts';

/** Core's `isStuck`, for a row of `holdups`. */
export function stuckSql(patienceMs: number): string {
  return `(state in ('dead-letter', 'stuck') or due_at <= now() - interval '1 ms' * ${patienceMs})`;
}

/** Newest first. A search by id goes by id, since sorting by time would first read every match. */
export async function listSagas(
  { database, patienceMs }: Pick<Context, 'database' | 'patienceMs'>,
  query: SagaQuery,
): Promise<Page<SagaSummary>> {
  const where = new Conditions()
    .add('status = ?', query.status)
    .add('flow = ?', query.flow)
    .add('starts_with(id, ?)', query.id)
    .add('started_at >= ?', query.from)
    .add('started_at < ?', query.to);
  if (query.id) where.add('id < ?', query.after?.id);
  else where.add('(started_at, id) < (?, ?)', query.after?.time, query.after?.id);
  const order = query.id ? 'id desc' : 'started_at desc, id desc';
  const held = (['participant', 'handler', 'owes', 'cause'] as const)
    .flatMap((column) => (query[column] === undefined ? [] : `${column} = ${where.bind(query[column])}`))
    .concat(query.stuck ? stuckSql(patienceMs) : []);
  // As an array, so that the few held-up sagas are fetched by id, and not sought among all the rest.
  if (held.length > 0)
    where.add(`id = any(array(select saga_id from console.holdups where ${held.join(' and ')}))`);

  const rows = await database.query<SagaSummary>(
    `select id, flow, status, phase, ending, reason, ${isoOf('started_at')} as "startedAt", ${isoOf('ended_at')} as "endedAt",
       array(select json_build_object('state', state, 'participant', participant, 'handler', handler, 'owes', owes,
               'work', work, 'asks', asks, 'askCount', ask_count,
               'cause', cause, 'since', ${isoOf('since')}, 'stuck', ${stuckSql(patienceMs)})
             from console.holdups where saga_id = page.id) as holdups
     from (select * from console.sagas where ${where.sql}
           order by ${order} limit ${query.limit + 1}) page
     order by ${order}`,
    where.parameters,
  );
  return pageOf(rows, query.limit, ({ startedAt, id }) => cursorOf(startedAt, id));
}
