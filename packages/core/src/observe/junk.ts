import type { Topology } from '../kinds/topology.ts';
import { isUnreadableKind } from '../wire/codec.ts';
import type { Envelope } from '../wire/envelope.ts';
import type { Note } from '../wire/journal.ts';
import { openDeadLetters } from './problems.ts';

/**
 * Leaves out records that nobody could read and an operator has discarded, with their notes: nothing
 * is owed for them. One whose headers tie it to a saga that did begin is a real event, with a bad payload.
 * So is a saga's first ending, since its origin and its steps act on that without reading its value.
 */
export function withoutJunk<Event extends Envelope>(
  { flows }: Topology,
  events: readonly Event[],
  notes: readonly Note[],
): { events: readonly Event[]; notes: readonly Note[] } {
  if (!notes.some(({ type }) => type === 'discarded')) return { events, notes };
  const idsOf = (some: readonly Note[]): Set<string> => new Set(some.flatMap(({ event }) => event?.id ?? []));
  const unreadable = idsOf(notes.filter((note) => 'cause' in note && isUnreadableKind(note.cause.kind)));
  const discarded = idsOf(notes.filter(({ type }) => type === 'discarded'));
  const undecided = idsOf(openDeadLetters(notes));
  const hasBegun = events.some(({ type }) => flows.some(({ starts }) => starts === type));
  const endings = flows.map(({ starts, completes, cancels }) =>
    events.some(({ type }) => type === starts)
      ? events.find(({ type }) => type === completes || type === cancels)
      : undefined,
  );
  const junk = new Set(
    events
      .filter(({ id }) => unreadable.has(id) && discarded.has(id) && !undecided.has(id))
      .filter((event) => (event.flow === undefined || !hasBegun) && !endings.includes(event))
      .map(({ id }) => id),
  );
  return {
    events: events.filter(({ id }) => !junk.has(id)),
    notes: notes.filter(({ event }) => !junk.has(event?.id ?? '')),
  };
}
