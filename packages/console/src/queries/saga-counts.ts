import { SAGA_STATUSES } from '@quadrille/core/internal/observe';
import type { Queryable } from '@quadrille/core/internal/database';
import type { SagaFilter } from '../api/requests.ts';
import type { Flow, SagaCounts } from '../api/shapes.ts';
import type { Context } from '../context.ts';
import { Conditions } from '../sql.ts';
import { asksAboutHoldups, sagasMatching } from './sagas.ts';

/** A time or an id can match every saga there is, and the page asks again every second or two. */
const MAX_COUNTED = 10_000;

interface Tally {
  readonly status: string;
  readonly count: number;
  readonly isCapped?: boolean;
}

/** How many rows the list has under this filter: in all, if stuck, and of each status. */
export async function countSagas(
  { database, patienceMs }: Pick<Context, 'database' | 'patienceMs'>,
  filter: SagaFilter,
): Promise<SagaCounts> {
  const { id, from, to, time, flow } = filter;
  const where = sagasMatching(filter, patienceMs);
  const stuck = await countAll(database, sagasMatching({ ...filter, stuck: 'true' }, patienceMs));
  let tallies: Tally[];
  if (asksAboutHoldups(filter)) tallies = await countAll(database, where);
  else if (id || from || to || time === 'ended') tallies = await countUpToCap(database, where);
  else tallies = await readTallies(database, flow);

  const byStatus = SAGA_STATUSES.map((status) => [status, totalOf(tallies, status)]);
  return { all: totalOf(tallies), stuck: totalOf(stuck), ...Object.fromEntries(byStatus) };
}

/** Of one flow, or of all. */
export async function countByStatus(database: Queryable, flow?: string): Promise<Flow['counts']> {
  const tallies = await readTallies(database, flow);
  const counts = SAGA_STATUSES.map((status) => [status, totalOf(tallies, status).count]);
  return Object.fromEntries(counts);
}

function totalOf(all: readonly Tally[], status?: string): SagaCounts['all'] {
  const tallies = all.filter((tally) => !status || tally.status === status);
  return {
    count: tallies.reduce((total, { count }) => total + count, 0),
    isExact: !tallies.some(({ isCapped }) => isCapped),
  };
}

function countAll(database: Queryable, where: Conditions): Promise<Tally[]> {
  return database.query(
    `select status, count(*)::int from console.sagas where ${where.sql} group by 1`,
    where.parameters,
  );
}

async function countUpToCap(database: Queryable, where: Conditions): Promise<Tally[]> {
  // A query for each status, since a rare one and a common one are best read by different indexes.
  const counts = SAGA_STATUSES.map(
    (status) => `select '${status}' as status, count(*)::int
      from (select from console.sagas where status = '${status}' and ${where.sql} limit ${MAX_COUNTED + 1}) matches`,
  );
  const rows = await database.query<Tally>(counts.join(' union all '), where.parameters);
  return rows.map(({ status, count }) => {
    return { status, count: Math.min(count, MAX_COUNTED), isCapped: count > MAX_COUNTED };
  });
}

function readTallies(database: Queryable, flow: string | undefined): Promise<Tally[]> {
  const where = new Conditions().add(`kind = 'status'`).add('flow = ?', flow);
  return database.query(
    `select name as status, count::float8 from console.tallies where ${where.sql}`,
    where.parameters,
  );
}
