import type { Progress } from '../progress.ts';
import type { EachNode, PlanNode } from './declaration.ts';
import { type Ask, askOf, placesOf } from './places.ts';
import type { AskStatus, EachState, Frame, PlanState, World } from './state.ts';

export interface ShownAsk extends Ask {
  readonly id: string;
  readonly status: AskStatus;
  /** When each of its requests and answers first happened. */
  readonly seen: ReadonlyMap<string, number>;
}

/** A plan's saga as its origin will have it, once it has read every answer that is on the topics. */
export interface Shown {
  /** In the plan's order. */
  readonly asks: readonly ShownAsk[];
  readonly state: PlanState;
  /** What the plan's functions return is not on the topics. In this world they call for nothing but what is. */
  readonly least: World;
  /** In this one, an `each` that the saga has yet to pass has an item. */
  readonly likely: World;
}

export function shownPlan(plan: readonly PlanNode[], progress: Progress): Shown {
  const places = [...placesOf(plan).values()];
  const asks = [...progress.asks]
    .flatMap(([id, { seen }]): ShownAsk[] => {
      const ask = askOf(plan, id);
      const status = ask && statusOf(ask, seen);
      return status ? [{ ...ask, id, status, seen }] : [];
    })
    .toSorted(
      (a, b) => places.indexOf(a.place) - places.indexOf(b.place) || (a.branch ?? 0) - (b.branch ?? 0),
    );

  const frames = new Map<string, Record<string, AskStatus>>();
  const eaches = new Map<string, EachState>();
  for (const { place, branch = 0, status } of asks) {
    const key = place.each ? `${place.each.name}/${branch}` : '';
    frames.set(key, { ...frames.get(key), [place.name]: status });
    if (!place.each) continue;
    const known = Math.max(branch + 1, eaches.get(place.each.name)?.known ?? 0);
    eaches.set(place.each.name, { known, started: 0, finished: 0 });
  }

  const least: World = {
    frame: (each, branch): Frame => ({ asks: frames.get(`${each.name}/${branch}`) }),
    applies: () => false,
    count: (each) => eaches.get(each.name)?.known ?? 0,
  };
  const reached = places.findIndex((place) => place === asks.at(-1)?.place);
  const isAhead = (each: EachNode): boolean => places.findIndex((place) => place.each === each) > reached;
  return {
    asks,
    state: { phase: phaseOf(asks), top: { asks: frames.get(''), eaches: Object.fromEntries(eaches) } },
    least,
    likely: { ...least, count: (each) => (isAhead(each) ? 1 : least.count(each)) },
  };
}

/** Undefined for an answer to nothing that was asked. */
function statusOf({ place }: Ask, seen: ShownAsk['seen']): AskStatus | undefined {
  const { command, recall, phase } = place;
  const has = (event: string | undefined): boolean => event !== undefined && seen.has(event);
  if (!has(command.asks) && !has(recall?.asks)) return undefined;
  if (has(command.refuses) || has(recall?.answers)) return 'recalled';
  if (has(command.succeeds) && (phase === 'pivot' || !has(recall?.asks))) return 'done';
  return has(recall?.asks) ? 'recalling' : 'asked';
}

function phaseOf(asks: readonly ShownAsk[]): PlanState['phase'] {
  const pivot = asks.find(({ place }) => place.phase === 'pivot')?.status;
  if (pivot === 'done' || asks.some(({ place }) => place.phase === 'after-pivot')) return 'committed';
  if (pivot === 'recalling') return 'halting';
  return asks.some(({ status }) => status === 'recalling' || status === 'recalled') ? 'unwinding' : 'forward';
}
