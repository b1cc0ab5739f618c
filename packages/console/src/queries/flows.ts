import type { Topology } from '@quadrille/core/internal/flows';
import type { Flow, FlowEvent } from '../api/shapes.ts';
import type { Context } from '../context.ts';
import { graphOf } from './graph.ts';
import { countByStatus } from './saga-counts.ts';
import { ASK_SQL, stuckSql } from './sagas.ts';

type FlowTopology = Topology['flows'][number];

/** Step times describe the present, so they come from this many of the latest sagas. */
const TIMED_SAGAS = 1000;

export async function describeFlow(
  { database, patienceMs }: Context,
  topology: Topology,
  flow: FlowTopology,
): Promise<Flow> {
  const tallies = await database.query<{ name: string; count: number }>(
    `select name, count::float8 from console.tallies where flow = $1 and kind = 'event'`,
    [flow.name],
  );
  // By event and ask, and by event alone: an origin owes a plan's last event after whichever ask answered last.
  const owed = await database.query<Pick<FlowEvent, 'id' | 'owed' | 'stuck'>>(
    `select concat_ws(' ', owes, ask) as id,
       count(distinct saga_id)::int as owed, count(distinct saga_id) filter (where ${stuckSql(patienceMs)})::int as stuck
     from (select *, coalesce(${ASK_SQL}, '') as ask from console.holdups where flow = $1) holdups
     group by owes, rollup (ask)`,
    [flow.name],
  );
  const times = await database.query<Pick<FlowEvent, 'id' | 'p50Ms' | 'p95Ms'>>(
    `select key as id, percentile_disc(0.5) within group (order by value::float8) as "p50Ms",
       percentile_disc(0.95) within group (order by value::float8) as "p95Ms"
     from (select reached from console.sagas where flow = $1 order by started_at desc limit ${TIMED_SAGAS}) latest,
       json_each_text(reached)
     where value is not null group by 1`,
    [flow.name],
  );

  const { boxes, edges } = graphOf(topology, flow);
  const events = boxes.map((box): FlowEvent => {
    const figures = { ...owed.find(({ id }) => id === box.id), ...times.find(({ id }) => id === box.id) };
    const count = tallies.find(({ name }) => name === box.id)?.count ?? 0;
    return { ...box, count, owed: 0, stuck: 0, ...figures };
  });
  const counts = await countByStatus(database, flow.name);
  return { name: flow.name, version: flow.version, counts, events, edges };
}
