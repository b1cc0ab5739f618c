import { QuadrilleError } from '../errors.ts';
import type { AwaitedEvents } from './declaration.ts';
import type { DataOf, EventType } from './event.ts';
import { requirePositiveInteger } from './flow.ts';

/** A part of a join. */
export interface JoinPart<Data = unknown> extends EventType<Data> {
  readonly since?: number;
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
  if (events.every((part) => part.since !== undefined)) {
    throw new QuadrilleError(
      'INVALID_DECLARATION',
      'all() has no event that every saga waits for. Give it at least one without since().',
    );
  }
  return { parts };
}

/** Marks a part of a join that only sagas of this flow version, or later, wait for. */
export function since<Data>(version: number, event: EventType<Data>): JoinPart<Data | undefined> {
  requirePositiveInteger(`The version given to since() for "${event.name}"`, version);
  return { ...event, since: version };
}

export function partsOf(trigger: Trigger): JoinPart[] {
  return 'parts' in trigger ? Object.values(trigger.parts) : [trigger];
}

export function describeTrigger(trigger: Trigger): AwaitedEvents {
  return partsOf(trigger).map((part) => ({ event: part.name, since: part.since }));
}
