import type { Note } from '@quadrille/core';
import { type HandlerModel, type ParticipantDeclaration, topologyOf } from '@quadrille/core/internal/flows';
import { timelineOf } from '@quadrille/core/internal/observe';
import { ownTopics } from '@quadrille/core/internal/wire';
import { takesPartAt } from '../../check/system.ts';
import { isNote, type Recorded } from '../../topics/recorded.ts';

export type Entry = ReturnType<typeof timelineOf<Recorded>>[number];

/** One saga's record, as it concerns one participant. */
export interface History {
  readonly timeline: readonly Entry[];
  readonly events: readonly Recorded[];
  /** The participant's own. */
  readonly notes: readonly Note[];
  /** What this handler emitted. The start of a saga is the application's doing, not its origin's. */
  outputsOf(handler: HandlerModel): Recorded[];
}

export function historyReader(
  participant: ParticipantDeclaration,
): (entries: readonly Recorded[]) => History {
  const topology = topologyOf([participant]);
  return (entries) => {
    // Of an event that was published twice, the first copy keeps its place.
    const events = [
      ...new Map(
        entries.filter((entry) => !isNote(entry)).map((event) => [`${event.type} ${event.id}`, event]),
      ).values(),
    ];
    const ownNotes = entries
      .filter(isNote)
      .flatMap(({ record }) => ownTopics.journal.parse(record.value) ?? [])
      .filter((note) => note.participant === participant.name);
    const timeline = timelineOf(topology, events, ownNotes);
    const own = events.filter(({ source }) => source === participant.name);
    return {
      timeline,
      events,
      notes: timeline.flatMap((entry) => (entry.kind === 'note' ? entry.note : [])),
      outputsOf: (handler) => own.filter((event) => isOutputOf(handler, event)),
    };
  };
}

/** What an event is to the handler that emits it. */
export function roleOf({ outputs }: HandlerModel, type: string): string | undefined {
  return outputs.find(({ event }) => event === type)?.role;
}

function isOutputOf(handler: HandlerModel, { type, causationId, ask, flowVersion }: Recorded): boolean {
  // A step and its replacement may emit the same events.
  if (!handler.emits.includes(type) || !takesPartAt(handler, flowVersion ?? Infinity)) return false;
  // With no cause, it came from `publish` or `begin`, unless it is a cancellation or a plan's request.
  return causationId !== undefined || ask !== undefined || roleOf(handler, type) === 'cancel';
}

/** False when the selection, or Kafka's retention, has cut off something that the handler acted on. */
export function isWhole(history: History, handler: HandlerModel): boolean {
  const ids = new Set(history.events.map(({ id }) => id));
  const types = new Set(history.events.map(({ type }) => type));
  const outputs = history.outputsOf(handler);
  if (outputs.some(({ causationId }) => causationId !== undefined && !ids.has(causationId))) return false;
  const start = handler.outputs.find(({ role }) => role === 'start');
  if (start && !types.has(start.event)) {
    return outputs.length === 0 && !handler.consumes.some((type) => types.has(type));
  }
  // A call that succeeds after it was given up is reversed, and its verdict is never published.
  return handler.outputs
    .filter(({ event, role }) => role === 'undo' && outputs.some(({ type }) => type === event))
    .every(({ needs }) => needs.every((type) => types.has(type)));
}
