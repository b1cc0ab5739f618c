import type { Topology } from '@quadrille/core/internal/flows';
import type { Recorded } from '../topics/recorded.ts';

/** How far ahead of an event its cause is looked for. */
const LOOK_AHEAD = 10_000;

/**
 * Keeps the order given, except that nothing comes before its cause, before the parts of its join, before
 * the answers that its plan waited for, or before an earlier record of its saga and topic. Services' clocks may disagree.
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
  /** One saga's events of one type: all of them, those of one ask, and those of its branches. */
  readonly #lanes = new Map<string, Set<Recorded>>();

  constructor(topology: Topology) {
    this.#topology = topology;
  }

  get size(): number {
    return this.#events.size;
  }

  add(event: Recorded): void {
    this.#events.add(event);
    if (!this.#byId.has(event.id)) this.#byId.set(event.id, event);
    for (const key of lanesOf(event)) this.#lanes.set(key, (this.#lanes.get(key) ?? new Set()).add(event));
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
    const precedents = this.#topology.precedentsOf(event);
    const keys = [
      laneKey(event, event.type),
      ...precedents.map(({ event: type, ask }) => laneKey(event, type, ask)),
    ];
    const heads = keys.map((key) => this.#lanes.get(key)?.values().next().value);
    return [...heads, this.#byId.get(event.causationId ?? '')];
  }

  #remove(event: Recorded): void {
    this.#events.delete(event);
    this.#byId.delete(event.id);
    for (const key of lanesOf(event)) {
      const lane = this.#lanes.get(key);
      if (lane?.delete(event) && lane.size === 0) this.#lanes.delete(key);
    }
  }
}

function lanesOf(event: Recorded): string[] {
  const { type, ask } = event;
  return (ask ? ['', ask, ask.split('/')[0]] : ['']).map((each) => laneKey(event, type, each));
}

function laneKey({ sagaId }: Recorded, type: string, ask = ''): string {
  return `${type} ${ask} ${sagaId ?? ''}`;
}
