import type { Topology } from '@quadrille/core/internal/flows';
import { SAGA_STATUSES } from '@quadrille/core/internal/observe';
import type { Flow, FlowEvent } from '../api/shapes.ts';
import type { Context } from '../context.ts';
import { graphOf } from './graph.ts';
import { stuckSql } from './sagas.ts';

type FlowTopology = Topology['flows'][number];

/** Step times describe the present, so they come from this many of the latest sagas. */
const TIMED_SAGAS = 1000;

export async function describeFlow(
  { database, patienceMs }: Context,
  topology: Topology,
  flow: FlowTopology,
): Promise<Flow> {
  const tallies = await database.query<{ kind: string; name: string; count: number }>(
    'select kind, name, count::float8 from console.tallies where flow = $1',
    [flow.name],
  );
  const owed = await database.query<Pick<FlowEvent, 'id' | 'owed' | 'stuck'>>(
    `select concat_ws(' ', owes, split_part(asks ->> 0, '/', 1)) as id,
       count(distinct saga_id)::int as owed, count(distinct saga_id) filter (where ${stuckSql(patienceMs)})::int as stuck
     from console.holdups where flow = $1 group by 1`,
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

  const tally = (kind: string, name: string): number =>
    tallies.find((row) => row.kind === kind && row.name === name)?.count ?? 0;
  const { boxes, edges } = graphOf(topology, flow);
  const events = boxes.map((box): FlowEvent => {
    const figures = { ...owed.find(({ id }) => id === box.id), ...times.find(({ id }) => id === box.id) };
    return { ...box, count: tally('event', box.id), owed: 0, stuck: 0, ...figures };
  });
  const counts = Object.fromEntries(SAGA_STATUSES.map((status) => [status, tally('status', status)]));
  return { name: flow.name, version: flow.version, counts: counts as Flow['counts'], events, edges };
}
