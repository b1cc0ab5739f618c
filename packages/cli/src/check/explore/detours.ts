import type { Edge, Machine, Node } from './machine.ts';

/**
 * Bars each verdict on a wait or call that `run` could have given at once, to the same effect. A run
 * with such a verdict has a shorter twin, in which the trigger is delivered at the verdict's moment
 * instead. Waits and calls are still explored wherever something else reaches them first.
 */
export function withoutDetours(machine: Machine): Machine {
  const entrances = new Map<Node, { from: Node; edge: Edge }[]>();
  for (const from of machine.nodes) {
    for (const edge of from.edges)
      entrances.set(edge.to, [...(entrances.get(edge.to) ?? []), { from, edge }]);
  }
  for (const [node, ways] of entrances) {
    node.edges.forEach((verdict, index) => {
      const isDetour =
        verdict.needs === undefined &&
        ways.every(
          ({ from, edge }) =>
            edge.needs !== undefined &&
            edge.move.emits === undefined &&
            from.edges.some((direct) => direct.needs === edge.needs && standsFor(direct.to, verdict.to)),
        );
      if (isDetour) node.edges[index] = { ...verdict, barred: true };
    });
  }
  return machine;
}

/** The two have done the same and can do the same, except that `slow` may take more moves over it. */
function standsFor(quick: Node, slow: Node): boolean {
  const matches = (one: Edge, other: Edge): boolean =>
    one.needs === other.needs && one.optional === other.optional && leadsTo(other.to, one.to);
  return (
    quick.facts.join() === slow.facts.join() &&
    quick.emitted.join() === slow.emitted.join() &&
    slow.edges.every((other) => quick.edges.some((one) => matches(one, other))) &&
    quick.edges.every((one) => slow.edges.some((other) => matches(one, other)))
  );
}

function leadsTo(from: Node, to: Node): boolean {
  const [only, another] = from.edges;
  const isForced = only !== undefined && !another && only.needs === undefined && !only.optional;
  return from === to || (isForced && leadsTo(only.to, to));
}
