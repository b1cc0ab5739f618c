import type { Move } from '../finding.ts';
import type { Budget } from './budget.ts';

/** What a handler has done for a saga so far. A fact, once true, stays true. */
export type Fact = 'ran' | 'refused' | 'blocked' | 'undone' | 'confirmed' | 'completed' | 'cancelled';

export interface Local {
  readonly facts: readonly Fact[];
  readonly emitted: readonly string[];
}

export interface Transition<State> {
  readonly move: Move;
  readonly to: State;
  /** It may never happen, so a saga can come to rest without it. */
  readonly optional?: boolean;
  /** It would happen, but the runs in which it does are explored elsewhere. */
  readonly barred?: boolean;
  /** The promise of the runtime's that it breaks. */
  readonly defect?: string;
}

/** All that one handler can do for one saga, whatever the others do. */
export interface Behaviour<State extends Local = Local> {
  /** The handler's id, or `publisher`. */
  readonly id: string;
  readonly initial: State;
  /** Leaves out what changes nothing. */
  transitions(state: State): Transition<State>[];
}

export interface Edge extends Transition<Node> {
  /** The event that must have been emitted first. */
  readonly needs: string | undefined;
}

export interface Node extends Local {
  readonly index: number;
  readonly edges: Edge[];
  /** The shortest way here from the machine's first node. */
  readonly path: readonly Move[];
  /** Each event that it may yet emit, with the events that every way to it needs. */
  prospects?: ReadonlyMap<string, readonly string[]>;
}

/** A behaviour as a graph, so that the transition functions are asked each question once. */
export interface Machine {
  readonly id: string;
  readonly first: Node;
  readonly nodes: readonly Node[];
}

export function machineOf<State extends Local>(behaviour: Behaviour<State>, budget: Budget): Machine {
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
      budget.spend();
      const { move, defect } = transition;
      const to = defect ? node : nodeFor(transition.to, [...node.path, move]);
      if (to === node && !defect) continue;
      node.edges.push({ ...transition, to, needs: 'event' in move ? move.event : undefined });
    }
  }
  return { id: behaviour.id, first, nodes: [...found.values()].map(({ node }) => node) };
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

/** Adds to a sorted set, so that equal states have equal JSON. */
export function including<Item extends string>(items: readonly Item[], item?: Item): readonly Item[] {
  return item === undefined || items.includes(item) ? items : [...items, item].toSorted();
}
