import {
  consumedBy,
  emittedBy,
  type HandlerDeclaration,
  inOrder,
  type Note,
  type ParticipantDeclaration,
  parseNote,
  type TimelineEntry,
  timelineOf,
  topologyOf,
} from '@quadrille/core/internal';
import { isNote, type Recorded } from '../../topics/recorded.ts';

export type Entry = TimelineEntry<Recorded>;

/** One saga's record, as it concerns one participant. */
export interface History {
  readonly timeline: readonly Entry[];
  readonly events: readonly Recorded[];
  /** The participant's own. */
  readonly notes: readonly Note[];
  /** What this handler emitted. The start of a saga is the application's doing, not its origin's. */
  outputsOf(handler: HandlerDeclaration): Recorded[];
}

export function historyReader(
  participant: ParticipantDeclaration,
): (entries: readonly Recorded[]) => History {
  const topology = topologyOf([{ ...participant, consumerGroup: '', topics: {} }]);
  return (entries) => {
    // Of an event that was published twice, the first copy keeps its place.
    const events = [
      ...new Map(
        entries.filter((entry) => !isNote(entry)).map((event) => [`${event.type} ${event.id}`, event]),
      ).values(),
    ];
    const notes = inOrder(
      entries.filter(isNote).flatMap(({ record }) => parseNote(record.value) ?? []),
    ).filter((note) => note.participant === participant.name);
    const own = events.filter(({ source }) => source === participant.name);
    return {
      timeline: timelineOf(topology, events, notes),
      events,
      notes,
      outputsOf: (handler) => own.filter((event) => isOutputOf(handler, event)),
    };
  };
}

function isOutputOf(handler: HandlerDeclaration, { type, causationId }: Recorded): boolean {
  if (!emittedBy(handler).includes(type)) return false;
  // With no cause, it came from `publish` or `begin`, unless it is a cancellation.
  return causationId !== undefined || (handler.kind === 'origin' && type === handler.flow.cancels);
}

/** False when the selection, or Kafka's retention, has cut off something that the handler acted on. */
export function isWhole(history: History, handler: HandlerDeclaration): boolean {
  const ids = new Set(history.events.map(({ id }) => id));
  const types = new Set(history.events.map(({ type }) => type));
  const outputs = history.outputsOf(handler);
  if (outputs.some(({ causationId }) => causationId !== undefined && !ids.has(causationId))) return false;
  if (handler.kind === 'origin') {
    return (
      types.has(handler.flow.starts) ||
      (outputs.length === 0 && !consumedBy(handler).some((type) => types.has(type)))
    );
  }
  // A call that succeeds after it was given up is reversed, and its verdict is never published.
  const undone = handler.kind === 'step' && outputs.some(({ type }) => type === handler.undo?.emits);
  return !undone || types.has(handler.succeeds);
}
