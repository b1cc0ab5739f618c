import { type Edge, type Node, prospectsOf } from './machine.ts';

/**
 * One saga at one moment: a node for each handler. There is no queue in it. An event that has been
 * emitted can be delivered to any handler at any time, and any number of times.
 */
export class Saga {
  readonly nodes: readonly Node[];
  readonly #emitted = new Set<string>();
  readonly #enabled: readonly Edge[][];

  constructor(nodes: readonly Node[]) {
    this.nodes = nodes;
    for (const { emitted } of nodes) for (const event of emitted) this.#emitted.add(event);
    this.#enabled = nodes.map(({ edges }) =>
      edges.filter(({ needs }) => needs === undefined || this.#emitted.has(needs)),
    );
  }

  enabled(handler: number): readonly Edge[] {
    return this.#enabled[handler] ?? [];
  }

  /** The handlers that are bound to do something more. With none, the saga is at rest. */
  busy(): number[] {
    return [...this.nodes.keys()].filter((handler) =>
      this.enabled(handler).some(({ optional }) => !optional),
    );
  }

  /**
   * The handlers whose moves are enough to try here, given choices of seeds such that one handler of
   * each choice moves in every run of interest.
   *
   * Why that loses nothing: handlers share only the set of emitted events, which only grows, so a move
   * never disables or alters another handler's. The group is grown until nothing that outsiders could
   * emit would give a member a move to a node that it cannot move to now. So in any run of interest,
   * the first move by a member can be made now instead, and the rest follow as before: the same end,
   * in as many moves.
   */
  enoughToTry(choices: readonly (readonly number[])[]): readonly number[] {
    let best: number[] | undefined;
    for (const seeds of choices) {
      const group = this.#grow(seeds, best?.length ?? Infinity);
      if (group) best = group;
      if (best && best.length <= 1) break;
    }
    return best ?? [...this.nodes.keys()];
  }

  /** The group's members that can move, or undefined once they are no fewer than `limit`. */
  #grow(seeds: readonly number[], limit: number): number[] | undefined {
    const group = new Set(seeds);
    for (;;) {
      const movers = [...group].filter((handler) => this.enabled(handler).length > 0);
      if (movers.length >= limit) return undefined;
      const awaited = [...group].flatMap((handler) => this.#wouldOpenMoves(handler));
      const sources = awaited.length > 0 ? this.#emittableOutside(group) : undefined;
      const outsiders = awaited.flatMap((event) => sources?.get(event) ?? []);
      if (outsiders.length === 0) return movers;
      for (const outsider of outsiders) group.add(outsider);
    }
  }

  #wouldOpenMoves(handler: number): string[] {
    const enabled = this.enabled(handler);
    const closed = this.nodes[handler]?.edges.filter(
      ({ to, barred }) => !barred && !enabled.some((open) => open.to === to && !open.barred),
    );
    return closed?.flatMap(({ needs }) => needs ?? []) ?? [];
  }

  /** No fewer than the events that could be emitted while the group stands still, each with an outsider that leads to it. */
  #emittableOutside(group: ReadonlySet<number>): Map<string, number> {
    const sources = new Map<string, number>();
    const isPossible = (event: string): boolean => this.#emitted.has(event) || sources.has(event);
    for (let known = -1; known < sources.size;) {
      known = sources.size;
      this.nodes.forEach((node, handler) => {
        if (group.has(handler)) return;
        for (const [event, needs] of prospectsOf(node)) {
          if (isPossible(event) || !needs.every(isPossible)) continue;
          const earlier = needs.find((needed) => sources.has(needed));
          sources.set(event, (earlier === undefined ? undefined : sources.get(earlier)) ?? handler);
        }
      });
    }
    return sources;
  }
}
