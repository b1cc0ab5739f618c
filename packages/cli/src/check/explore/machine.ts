import type { Behaviour, Move } from '../finding.ts';
import type { Budget } from './budget.ts';

type State = Behaviour['initial'];
type Transition = ReturnType<Behaviour['transitions']>[number];
export type Fact = State['facts'][number];

/** A handler, or a participant's own code, with those of its moves that are to be explored. */
export interface Actor {
  readonly participant: string;
  readonly handler?: string;
  readonly behaviour: Behaviour;
  /** Default: all. */
  readonly tries?: (move: Transition['move'], from: State) => boolean;
  readonly bars?: (move: Transition['move'], from: State) => boolean;
}

export interface Edge extends Pick<Transition, 'optional' | 'defect'> {
  readonly move: Move;
  readonly to: Node;
  /** It would happen, but the runs in which it does are explored elsewhere. */
  readonly barred?: boolean;
  /** The event that must have been emitted first. */
  readonly needs: string | undefined;
}

export interface Node extends State {
  readonly index: number;
  readonly edges: Edge[];
  /** The shortest way here from the machine's first node. */
  readonly path: readonly Move[];
  /** Each event that it may yet emit, with the events that every way to it needs. */
  prospects?: ReadonlyMap<string, readonly string[]>;
}

/** A behaviour as a graph, so that the transition functions are asked each question once. */
export interface Machine {
  readonly first: Node;
  readonly nodes: readonly Node[];
}

export function machineOf({ behaviour, tries, bars, ...who }: Actor, budget: Budget): Machine {
  const found = new Map<string, { state: State; node: Node }>();
  const nodeFor = (state: State, path: readonly Move[]): Node => {
    const key = JSON.stringify(state);
    const known = found.get(key);
    if (known) return known.node;
    const node = { index: found.size, facts: state.facts, emitted: state.emitted, edges: [], path };
    found.set(key, { state, node });
    return node;
  };
  const first = nodeFor(behaviour.initial, []);
  for (const { state, node } of found.values()) {
    for (const transition of behaviour.transitions(state)) {
      if (tries?.(transition.move, state) === false) continue;
      budget.spend();
      const { optional, defect } = transition;
      const move = { ...who, ...transition.move };
      const to = defect ? node : nodeFor(transition.to, [...node.path, move]);
      if (to === node && !defect) continue;
      const needs = 'event' in move ? move.event : undefined;
      node.edges.push({ move, to, needs, optional, defect, barred: bars?.(move, state) });
    }
  }
  return { first, nodes: [...found.values()].map(({ node }) => node) };
}

export function prospectsOf(node: Node): ReadonlyMap<string, readonly string[]> {
  if (node.prospects) return node.prospects;
  const prospects = new Map<string, readonly string[]>();
  for (const { move, needs, to, barred } of node.edges) {
    if (barred) continue;
    const ways = new Map(prospectsOf(to));
    if (move.emits) ways.set(move.emits, []);
    for (const [event, later] of ways) {
      const way = needs === undefined ? later : [needs, ...later];
      prospects.set(event, prospects.get(event)?.filter((needed) => way.includes(needed)) ?? way);
    }
  }
  node.prospects = prospects;
  return prospects;
}
