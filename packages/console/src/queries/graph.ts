import type { Topology } from '@quadrille/core/internal/flows';
import type { Flow, FlowEvent } from '../api/shapes.ts';
import { boxOf } from '../asks.ts';

type FlowTopology = Topology['flows'][number];
type PlannedAsk = NonNullable<FlowTopology['origins'][number]['outline']>[number];
type Edge = Flow['edges'][number];
export type Box = Pick<FlowEvent, 'id' | 'name' | 'ask' | 'participant' | 'handler' | 'role'>;

/** A plan is drawn by its answers. Its requests would double the boxes, and say nothing more. */
export function graphOf({ emitters }: Topology, flow: FlowTopology): { boxes: Box[]; edges: Edge[] } {
  const outline = flow.origins[0]?.outline;
  const boxFor = (name: string): Box => {
    const all = emitters.get(name) ?? [];
    const own = all.filter((by) => by.flow === flow.name);
    const {
      participant,
      handler,
      role = 'other',
    } = own.find((by) => by.isFor(flow.version)) ?? own[0] ?? all[0] ?? {};
    return { id: name, name, participant, handler, role };
  };
  const answers = (outline ?? []).flatMap(({ name, command, recall, each, when, phase }) => {
    const events = [
      ['success', command.succeeds],
      ['refusal', command.refuses],
      ['undo', recall?.answers],
    ] as const;
    return events.flatMap(([role, event]) =>
      event ? { ...boxFor(event), id: boxOf(event, name), role, ask: { name, each, when, phase } } : [],
    );
  });
  const edges = outline ? plannedEdges(flow, outline) : choreographedEdges(flow);
  const ids = new Set([flow.starts, ...edges.flatMap(({ from, to }) => [from, to])]);
  return { boxes: [...ids].map((id) => answers.find((box) => box.id === id) ?? boxFor(id)), edges };
}

function choreographedEdges({ origins, steps, starts }: FlowTopology): Edge[] {
  return [...steps, ...origins].flatMap(({ stages, triggers }) =>
    stages.flatMap(({ work, hears, emits }) => {
      // With no event that leads to it, a cancellation follows from the start, by the deadline.
      if (work === 'cancel') return joining(hears.length > 0 ? hears : [starts], emits, 'unwinds');
      if (work !== 'undo') return joining(hears, emits, 'leads');
      const undone = triggers.map(({ event }) => event);
      return [...joining(undone, emits, 'undoes'), ...joining(hears, emits, 'unwinds')];
    }),
  );
}

function plannedEdges({ starts, completes, cancels }: FlowTopology, outline: readonly PlannedAsk[]): Edge[] {
  const lastOf = (asks: readonly PlannedAsk[]): PlannedAsk[] =>
    asks.filter(({ name }) => !asks.some(({ after }) => after.includes(name)));
  const boxes = (ask: PlannedAsk, ...events: (string | undefined)[]): string[] =>
    events.flatMap((event) => (event ? boxOf(event, ask.name) : []));
  const successes = (asks: readonly PlannedAsk[]): string[] =>
    asks.length > 0 ? asks.flatMap((ask) => boxes(ask, ask.command.succeeds)) : [starts];
  const edges = outline.flatMap((ask) => {
    const { command, recall, after } = ask;
    const before = lastOf(outline.filter(({ name }) => after.includes(name)));
    const undos = before.length > 0 ? before.flatMap((each) => boxes(each, each.recall?.answers)) : [cancels];
    return [
      ...joining(successes(before), boxes(ask, command.succeeds, command.refuses), 'leads'),
      ...joining(successes(before), boxes(ask, recall?.answers), 'undoes'),
      ...joining(boxes(ask, command.refuses, recall?.answers), undos, 'unwinds'),
    ];
  });
  return [...edges, ...joining(successes(lastOf(outline)), [completes], 'leads')];
}

function joining(sources: readonly string[], targets: readonly string[], kind: Edge['kind']): Edge[] {
  return targets.flatMap((to) => sources.map((from) => ({ from, to, kind })));
}
