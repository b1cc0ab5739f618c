import { QuadrilleError } from '../errors.ts';
import { covers } from '../kinds/join.ts';
import type { AwaitedEvents } from './declaration.ts';
import type { DataOf, EventType } from './event.ts';
import { requirePositiveInteger } from './flow.ts';

/** A part of a join. */
export interface JoinPart<Data = unknown> extends EventType<Data> {
  readonly since?: number;
  readonly until?: number;
}

/** Several events that must all arrive. A step gets their data under the names given to `all`. */
export interface Join<Data = unknown> {
  readonly parts: Readonly<Record<string, JoinPart>>;
  /** Carries `Data` for the type checker. Never set. */
  readonly types?: { readonly data: Data };
}

export type Trigger<Data = unknown> = EventType<Data> | Join<Data>;

/** Waits for every one of these events, in any order. */
export function all<Parts extends Record<string, JoinPart>>(
  parts: Parts,
): Join<{ [Name in keyof Parts]: DataOf<Parts[Name]> }> {
  const events = Object.values(parts);
  if (new Set(events.map(({ name }) => name)).size < events.length) {
    throw new QuadrilleError('INVALID_DECLARATION', 'all() names one event twice. List each once.');
  }
  const bare = [0, ...events.flatMap((part) => part.until ?? [])].find(
    (version) => !events.some((part) => covers(part, version)),
  );
  if (bare !== undefined) {
    throw new QuadrilleError(
      'INVALID_DECLARATION',
      bare === 0
        ? 'all() has no event that every saga waits for. Give it at least one without since().'
        : `all() has no event that sagas of version ${bare} wait for. Add one with since(${bare}, …).`,
    );
  }
  return { parts };
}

/** Marks a part of a join that only sagas of this flow version, or later, wait for. */
export function since<Data>(version: number, event: EventType<Data>): JoinPart<Data | undefined> {
  requirePositiveInteger(`The version given to since() for "${event.name}"`, version);
  return { ...event, since: version };
}

/** Marks a part of a join that sagas of this flow version, and later, no longer wait for. */
export function until<Data>(version: number, event: EventType<Data>): JoinPart<Data | undefined> {
  requirePositiveInteger(`The version given to until() for "${event.name}"`, version);
  return { ...event, until: version };
}

export function partsOf(trigger: Trigger): JoinPart[] {
  return 'parts' in trigger ? Object.values(trigger.parts) : [trigger];
}

export function describeTrigger(trigger: Trigger): AwaitedEvents {
  if (!('parts' in trigger) && 'until' in trigger) {
    const message = `until() of "${trigger.name}" stands alone. Put it in all(), with the event that later sagas wait for.`;
    throw new QuadrilleError('INVALID_DECLARATION', message);
  }
  return partsOf(trigger).map((part) => ({ event: part.name, since: part.since, until: part.until }));
}
