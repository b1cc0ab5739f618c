import type { Topology } from '@quadrille/core/internal/flows';
import type { Recorded } from '../topics/recorded.ts';

/** How far ahead of an event its cause is looked for. */
const LOOK_AHEAD = 10_000;

/**
 * Keeps the order given, except that nothing comes before its cause, before the parts of its join,
 * or before an earlier record of its saga and topic. Services' clocks may disagree.
 */
export async function* inCausalOrder(
  events: AsyncIterable<Recorded>,
  topology: Topology,
  lookAhead: number = LOOK_AHEAD,
): AsyncGenerator<Recorded> {
  const held = new Held(topology);
  for await (const event of events) {
    held.add(event);
    if (held.size >= lookAhead * 1.25) yield* held.release(lookAhead);
  }
  yield* held.release(0);
}

class Held {
  readonly #topology: Topology;
  /** In order of arrival. */
  readonly #events = new Set<Recorded>();
  readonly #byId = new Map<string, Recorded>();
  /** One saga's events of one type. */
  readonly #lanes = new Map<string, Recorded[]>();

  constructor(topology: Topology) {
    this.#topology = topology;
  }

  get size(): number {
    return this.#events.size;
  }

  add(event: Recorded): void {
    this.#events.add(event);
    if (!this.#byId.has(event.id)) this.#byId.set(event.id, event);
    const lane = this.#laneOf(event.type, event);
    if (lane) lane.push(event);
    else this.#lanes.set(laneKey(event.type, event), [event]);
  }

  *release(keep: number): Generator<Recorded> {
    for (const oldest of this.#events) {
      if (this.#events.size <= keep) return;
      // Headers can claim a cycle, so no event is visited twice.
      const visited = new Set([oldest]);
      const path = [oldest];
      for (let event = path.at(-1); event; event = path.at(-1)) {
        const earlier = this.#before(event).find((each) => each && !visited.has(each));
        if (earlier) {
          visited.add(earlier);
          path.push(earlier);
        } else {
          this.#remove(event);
          path.pop();
          yield event;
        }
      }
    }
  }

  #before(event: Recorded): (Recorded | undefined)[] {
    const needs = this.#topology.emitters.get(event.type)?.[0]?.needs ?? [];
    const heads = [event.type, ...needs].map((type) => this.#laneOf(type, event)?.[0]);
    return [...heads, this.#byId.get(event.causationId ?? '')];
  }

  #remove(event: Recorded): void {
    this.#events.delete(event);
    this.#byId.delete(event.id);
    const lane = this.#laneOf(event.type, event) ?? [];
    lane.splice(lane.indexOf(event), 1);
    if (lane.length === 0) this.#lanes.delete(laneKey(event.type, event));
  }

  #laneOf(type: string, event: Recorded): Recorded[] | undefined {
    return this.#lanes.get(laneKey(type, event));
  }
}

function laneKey(type: string, { sagaId }: Recorded): string {
  return `${type} ${sagaId ?? ''}`;
}
