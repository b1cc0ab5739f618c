import type { Topology } from '@quadrille/core/internal/flows';
import { SAGA_STATUSES } from '@quadrille/core/internal/observe';
import type { Flow, FlowEvent } from '../api/shapes.ts';
import type { Context } from '../context.ts';
import { stuckSql } from './sagas.ts';

type FlowTopology = Topology['flows'][number];

/** Step times describe the present, so they come from this many of the latest sagas. */
const TIMED_SAGAS = 1000;

export async function describeFlow(
  { database, patienceMs }: Context,
  { emitters }: Topology,
  flow: FlowTopology,
): Promise<Flow> {
  const tallies = await database.query<{ kind: string; name: string; count: number }>(
    'select kind, name, count::float8 from console.tallies where flow = $1',
    [flow.name],
  );
  const owed = await database.query<Pick<FlowEvent, 'name' | 'owed' | 'stuck'>>(
    `select owes as name, count(*)::int as owed, count(*) filter (where ${stuckSql(patienceMs)})::int as stuck
     from console.holdups where flow = $1 group by 1`,
    [flow.name],
  );
  const times = await database.query<Pick<FlowEvent, 'name' | 'p50Ms' | 'p95Ms'>>(
    `select key as name, percentile_disc(0.5) within group (order by value::float8) as "p50Ms",
       percentile_disc(0.95) within group (order by value::float8) as "p95Ms"
     from (select reached from console.sagas where flow = $1 order by started_at desc limit ${TIMED_SAGAS}) latest,
       json_each_text(reached)
     where value is not null group by 1`,
    [flow.name],
  );

  const tally = (kind: string, name: string): number =>
    tallies.find((row) => row.kind === kind && row.name === name)?.count ?? 0;
  const edges = edgesOf(flow);
  const names = new Set([flow.starts, ...edges.flatMap(({ from, to }) => [from, to])]);
  const events = [...names].map((name): FlowEvent => {
    const { participant, handler, role = 'other' } = emitters.get(name)?.[0] ?? {};
    const figures = { ...owed.find((row) => row.name === name), ...times.find((row) => row.name === name) };
    return { name, participant, handler, role, count: tally('event', name), owed: 0, stuck: 0, ...figures };
  });
  const counts = Object.fromEntries(SAGA_STATUSES.map((status) => [status, tally('status', status)]));
  return { name: flow.name, version: flow.version, counts: counts as Flow['counts'], events, edges };
}

function edgesOf({ origins, steps, starts }: FlowTopology): Flow['edges'] {
  return [...steps, ...origins].flatMap(({ stages, triggers }) =>
    stages.flatMap(({ work, hears, emits }) => {
      const from = (sources: readonly string[], kind: Flow['edges'][number]['kind']): Flow['edges'] =>
        emits.flatMap((to) => sources.map((source) => ({ from: source, to, kind })));
      // With no event that leads to it, a cancellation follows from the start, by the deadline.
      if (work === 'cancel') return from(hears.length > 0 ? hears : [starts], 'unwinds');
      if (work !== 'undo') return from(hears, 'leads');
      const undone = triggers.map(({ event }) => event);
      return [...from(undone, 'undoes'), ...from(hears, 'unwinds')];
    }),
  );
}
