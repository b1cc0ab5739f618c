import type { Incident, Overview } from '../api/shapes.ts';
import type { Context } from '../context.ts';
import { iso, isoOf } from '../sql.ts';
import { loadCatalog } from '../tracker/catalog.ts';
import type { LagWatch } from '../watch/lag.ts';
import { groupDeadLetters, MAX_GROUPS } from './dead-letters.ts';
import { deletedBefore } from './deleted.ts';
import { describeFlow } from './flows.ts';
import { recentLosses } from './losses.ts';
import { countByStatus } from './saga-counts.ts';
import { repairsUnderWay } from './repairs.ts';
import { stuckSql } from './sagas.ts';

export async function overviewOf(
  context: Context,
  lag: LagWatch,
  problems: readonly string[],
): Promise<Overview> {
  const { database, patienceMs } = context;
  // Taken first, so that what was true of the console's reading is true of all that follows.
  const { behind, isCurrent, participants: readings } = lag;
  const { topology, announcements } = await loadCatalog(database);
  const [flows, stuck, deadLetters, repairs, losses] = await Promise.all([
    Promise.all(topology.flows.map((flow) => describeFlow(context, topology, flow))),
    database.query<Incident & { total: number }>(
      `with stuck as (select * from console.holdups where ${stuckSql(patienceMs)})
       select state, participant, handler, owes, cause, case when owes is null then work end as work,
         count(distinct saga_id)::int as sagas,
         ${isoOf('min(since)')} as since, min(saga_id) as "exampleSagaId", sum(ask_count)::int as "askCount",
         bool_or(work = 'undo' and ask_count is not null) as "holdsUpUndos",
         (select count(distinct saga_id)::int from stuck) as total
       from stuck group by 1, 2, 3, 4, 5, 6 order by 7 desc, 1, 2, 3, 4, 5, 6 limit ${MAX_GROUPS}`,
    ),
    groupDeadLetters(database),
    repairsUnderWay(database),
    recentLosses(database),
  ]);
  return {
    tracker: { behind, current: isCurrent, problems: [...problems] },
    deletedBefore: await deletedBefore(database),
    flows,
    counts: await countByStatus(database),
    participants: announcements.map(({ name, consumerGroup, unread }) => {
      const { records = null, lateSince } = readings.get(name) ?? {};
      return {
        name,
        consumerGroup,
        lag: records,
        lateSince: lateSince === undefined ? undefined : iso(lateSince),
        unread,
      };
    }),
    stuckSagas: stuck[0]?.total ?? 0,
    stuck,
    openDeadLetters: deadLetters[0]?.total ?? 0,
    deadLetters,
    repairs,
    losses,
  };
}
