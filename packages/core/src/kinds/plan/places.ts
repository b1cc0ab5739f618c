import { type Phase, type Recall, recallOf } from '../command.ts';
import type { AskNode, EachNode, PlanNode } from './declaration.ts';

/** An ask, and where it stands in its plan. */
export interface Place extends AskNode {
  readonly each?: EachNode;
  readonly phase?: Phase;
  readonly recall?: Recall;
}

/** One ask of one saga. Inside an `each` there is one for every branch, counted from 0. */
export interface Ask {
  readonly place: Place;
  readonly branch?: number;
}

/** The most branches of one `each`. */
export const MAX_BRANCHES = 10_000;

const known = new WeakMap<readonly PlanNode[], ReadonlyMap<string, Place>>();

/** A plan's asks by name, in the order in which they are written. */
export function placesOf(plan: readonly PlanNode[]): ReadonlyMap<string, Place> {
  const cached = known.get(plan);
  if (cached) return cached;
  const places = new Map<string, Place>();
  let phase: Phase | undefined;
  for (const [node, each] of nodesOf(plan)) {
    if (node.type !== 'ask' && node.type !== 'pivot') continue;
    phase = node.type === 'pivot' ? 'pivot' : phase && 'after-pivot';
    places.set(node.name, { ...node, each, phase, recall: recallOf(node.command.name, phase) });
  }
  known.set(plan, places);
  return places;
}

/** Every node, before those inside it, with the `each` that it is in. */
export function* nodesOf(
  steps: readonly PlanNode[],
  each?: EachNode,
): Generator<[PlanNode, EachNode | undefined]> {
  for (const node of steps) {
    yield [node, each];
    if (node.type === 'together') for (const branch of node.branches) yield* nodesOf(branch, each);
    else if ('steps' in node) yield* nodesOf(node.steps, node.type === 'each' ? node : each);
  }
}

/** The identity that a command carries and its answers echo, such as `card` or `held/3`. */
export function idOf({ place, branch }: Ask): string {
  return branch === undefined ? place.name : `${place.name}/${branch}`;
}

export function askOf(plan: readonly PlanNode[], id: string | undefined): Ask | undefined {
  const [, name = '', index] = /^([^/]+)(?:\/(0|[1-9]\d*))?$/.exec(id ?? '') ?? [];
  const place = placesOf(plan).get(name);
  const branch = index === undefined ? undefined : Number(index);
  const fits = place?.each ? branch !== undefined && branch < MAX_BRANCHES : branch === undefined;
  return place && fits ? { place, branch } : undefined;
}

/** `recalled` is the answer to a request to undo or to halt: the step has no effect now, and never will. */
export type Answer = 'succeeded' | 'refused' | 'recalled';

export function answerIn({ command, recall }: Place, event: string): Answer | undefined {
  if (event === command.succeeds) return 'succeeded';
  if (event === command.refuses) return 'refused';
  return event === recall?.answers ? 'recalled' : undefined;
}

/** All that a saga in flight relies on. Timeouts and limits may change under it. */
export function shapeOf(steps: readonly PlanNode[]): string {
  const shape = (node: PlanNode): unknown[] => {
    if (node.type === 'together') return [node.type, ...node.branches.map((branch) => branch.map(shape))];
    if ('steps' in node) return [node.type, node.name, ...node.steps.map(shape)];
    const { name, asks, succeeds, refuses = null } = node.command;
    return [node.type, node.name, name, asks, succeeds, refuses];
  };
  return JSON.stringify(steps.map(shape));
}
