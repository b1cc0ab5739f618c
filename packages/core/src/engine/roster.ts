import type { Queryable } from '../database/session.ts';
import type { Definition } from '../declare/definition.ts';
import { modelOf } from '../kinds/kinds.ts';
import { latestVersionOf } from '../kinds/versions.ts';
import { enrol, expectLater, readRoster, ROSTER_MAX_AGE_MS, type RosterEntry } from '../store/roster.ts';

/** Where a release stands among the others of its participant. */
export interface Place {
  /** When each of its handlers first started. */
  readonly startsAt: ReadonlyMap<string, number>;
  /** Milliseconds until every instance is sure to know what its handlers listen to. */
  readonly startsIn: number;
  /** The handlers that only a later release has. */
  readonly later: readonly string[];
  /** Events that only those listen to. They would be safe in Kafka, but nothing would say that they wait. */
  readonly laterEvents: readonly string[];
}

export async function joinRoster(database: Queryable, definition: Definition): Promise<Place> {
  const before = await readRoster(database, definition);
  await enrol(database, definition);
  await expectLater(database, definition);
  const roster = await readRoster(database, definition);
  const own = roster.filter(({ name }) => definition.handlers.has(name));
  const later = roster.filter(({ isLater }) => isLater).map(({ name }) => name);
  const listensToMore = own.some(({ name, events, flowVersion }) =>
    before.some(
      (old) =>
        old.name === name &&
        old.flowVersion < flowVersion &&
        events.some((event) => !old.events.includes(event)),
    ),
  );
  return {
    startsAt: new Map(own.map(({ name, startsAt }) => [name, startsAt])),
    startsIn: Math.max(listensToMore ? ROSTER_MAX_AGE_MS : 0, ...own.map(({ startsIn }) => startsIn)),
    later,
    laterEvents: roster
      .flatMap(({ listeners }) => Object.entries(listeners))
      .flatMap(([event, names]) => (names.every((name) => later.includes(name)) ? event : [])),
  };
}

/** For each event, the handlers that listen to it only in other releases: new ones, and those changed for a later version. */
export function otherListeners(
  { handlers }: Definition,
  roster: readonly RosterEntry[],
): Map<string, string[]> {
  const listeners = new Map<string, string[]>();
  for (const { name, events, flowVersion } of roster) {
    const declared = handlers.get(name);
    const own = declared && modelOf(declared.declaration);
    if (own && flowVersion <= latestVersionOf(own)) continue;
    for (const event of events.filter((any) => !own?.consumes.includes(any)))
      listeners.set(event, [...(listeners.get(event) ?? []), name]);
  }
  return listeners;
}
