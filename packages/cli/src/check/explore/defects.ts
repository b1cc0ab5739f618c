import type { Move } from '../finding.ts';
import type { Edge, Machine, Node } from './machine.ts';

export interface Defect {
  readonly what: string;
  readonly moves: readonly Move[];
}

/**
 * Holds one handler to the promises that need no other: it runs once, is undone once and only after
 * running, ends once, and neither gains nor loses by a redelivery. Its machine takes every input in
 * every order, so this holds in any flow.
 */
export function defectOf({ nodes }: Machine): Defect | undefined {
  for (const { edges, path } of nodes) {
    const edge = edges.find(({ defect }) => defect);
    if (edge?.defect) return { what: edge.defect, moves: [...path, edge.move] };
  }
  for (const event of new Set(nodes.flatMap(({ edges }) => edges.flatMap(({ needs }) => needs ?? [])))) {
    const afterDelivery = new Set(nodes.flatMap((node) => deliver(node, event)));
    for (const node of afterDelivery) {
      const again = node.edges.find(
        (edge) => edge.needs === event && !edge.optional && !isDueAnyway(node, edge),
      );
      if (again)
        return { what: `acts on ${event} only if it comes again`, moves: [...node.path, again.move] };
      for (const { to } of node.edges) afterDelivery.add(to);
    }
  }
  return undefined;
}

function deliver(node: Node, event: string): Node[] {
  const next = node.edges.filter(({ needs }) => needs === event).map(({ to }) => to);
  return next.length > 0 ? next : [node];
}

function isDueAnyway({ edges }: Node, { to }: Edge): boolean {
  return edges.some((other) => other.to === to && other.needs === undefined && !other.optional);
}
