import { isAt, precedes, type Site, sitesIn, type Steps } from '../scratch/asks.ts';
import type { SagaEvidence } from './evidence.ts';
import type { Rules } from './guarantees.ts';

/** What became of one ask. Events are placed by the log, and all else by the ticks of the evidence. */
interface Course {
  readonly ask: string;
  readonly site: Site;
  readonly askedAt: number;
  readonly succeededAt: number;
  /** Of its reversal, or else its undo. */
  readonly undoTick: number;
  /** Of the last thing that it did, forward or back. */
  readonly lastTick: number;
}

/** Holds one saga to the order that its plan declares. */
export function planRules(id: string, steps: Steps, saga: SagaEvidence): Rules {
  const sites = sitesIn(steps);
  const courses = sites.flatMap((site) => {
    const commands = saga.events.filter(
      ({ type, ask = '' }) => type === site.command.asks && isAt(ask, site),
    );
    return [...new Set(commands.map(({ ask = '' }) => ask))].map((ask) => courseOf(saga, site, ask));
  });
  const pair = (isWrong: (first: Course, second: Course) => boolean): [string, string] | undefined => {
    for (const first of courses) {
      const second = courses.find((each) => isWrong(first, each) && precedes(first, each));
      if (second) return [first.ask, second.ask];
    }
    return undefined;
  };
  const tickOf = (ending: string): number | undefined =>
    saga.deeds.find(({ handler, deed }) => handler === id && deed === ending)?.tick;

  const early = pair((first, second) => second.askedAt < first.succeededAt);
  const disorder = pair((first, second) => first.undoTick < second.lastTick);
  const cancelTick = tickOf('cancel') ?? Infinity;
  const straggler = courses.find(({ lastTick }) => lastTick > cancelTick);
  const owed = [
    ...courses.filter(({ succeededAt }) => succeededAt === Infinity).map(({ ask }) => ask),
    ...sites
      .filter((site) => site.isCertain && !courses.some((each) => each.site === site))
      .map(({ name }) => name),
  ];
  return [
    [
      'undone-out-of-order',
      !!disorder,
      `G8: "${disorder?.[0]}" was undone before "${disorder?.[1]}", which comes after it, had come to rest.`,
    ],
    [
      'cancelled-early',
      !!straggler,
      `G8: the saga was cancelled before "${straggler?.ask}" had come to rest.`,
    ],
    [
      'asked-out-of-order',
      !!early,
      `its plan: "${early?.[1]}" was asked before "${early?.[0]}" had succeeded.`,
    ],
    [
      'completed-early',
      tickOf('complete') !== undefined && owed.length > 0,
      `G4: the saga completed, but "${owed[0]}" never succeeded.`,
    ],
  ];
}

function courseOf({ events, deeds, requests }: SagaEvidence, site: Site, ask: string): Course {
  const placeOf = (type: string): number => {
    const index = events.findIndex((event) => event.type === type && event.ask === ask);
    return index < 0 ? Infinity : index;
  };
  const acts = [
    ...deeds.filter((each) => each.ask === ask).map(({ deed: what, tick }) => ({ what, tick })),
    ...requests.filter((each) => each.ask === ask).map(({ purpose: what, tick }) => ({ what, tick })),
  ].filter(({ what }) => what !== 'lookup' && what !== 'confirm');
  return {
    ask,
    site,
    askedAt: placeOf(site.command.asks),
    succeededAt: placeOf(site.command.succeeds),
    undoTick: Math.min(
      ...acts.filter(({ what }) => what === 'undo' || what === 'reverse').map(({ tick }) => tick),
    ),
    lastTick: Math.max(...acts.map(({ tick }) => tick)),
  };
}
