import type { EventRole, Precedent } from '../kinds/model.ts';
import type { Emitter, Topology } from '../kinds/topology.ts';
import type { Envelope } from '../wire/envelope.ts';
import type { Note } from '../wire/journal.ts';
import { inOrder } from './problems.ts';

interface Entry {
  /** The event's name, or the note's type. */
  readonly type: string;
  /** Milliseconds since the epoch. */
  readonly time: number;
  readonly participant: string;
  readonly handler?: string;
  readonly ask?: string;
}

export type TimelineEntry<Event extends Envelope = Envelope> =
  | (Entry & {
      readonly kind: 'event';
      readonly role: EventRole;
      /** How long after the last event that it had to wait for. */
      readonly tookMs?: number;
      readonly event: Event;
    })
  | (Entry & { readonly kind: 'note'; readonly note: Note });

/** By time, except that nothing comes before its cause: the services' clocks may disagree. */
export function timelineOf<Event extends Envelope>(
  topology: Topology,
  events: readonly Event[],
  notes: readonly Note[],
): TimelineEntry<Event>[] {
  const byId = new Map(events.map((event) => [event.id, event]));
  const firstOfType = new Map(events.toReversed().map((event) => [event.type, event]));
  const ofAsk = new Map<string, Event[]>();
  for (const event of events) {
    for (const ask of new Set([event.ask, event.ask?.split('/')[0]])) {
      const key = `${event.type} ${ask}`;
      if (ask && !ofAsk.get(key)?.push(event)) ofAsk.set(key, [event]);
    }
  }
  const placed = new Set<Event>();
  const timeline: TimelineEntry<Event>[] = [];

  /** Places them, and returns the last. It then stands for them all, since a thousand branches may each follow a thousand. */
  function settle({ event: type, ask }: Precedent): Event | undefined {
    if (!ask) return firstOfType.get(type);
    const all = ofAsk.get(`${type} ${ask}`) ?? [];
    ofAsk.set(`${type} ${ask}`, all.slice(-1));
    all.forEach(place);
    return all.at(-1);
  }

  function place(event: Event | undefined): void {
    if (!event || placed.has(event)) return;
    placed.add(event);
    const { type, time, source, ask, causationId = '' } = event;
    const [emitter] = emittersOf(topology, event, byId.get(causationId));
    const causes = [byId.get(causationId), ...topology.precedentsOf(event, emitter).map(settle)].filter(
      (cause) => cause !== undefined,
    );
    causes.forEach(place);
    timeline.push({
      kind: 'event',
      type,
      time,
      participant: emitter?.participant ?? source ?? 'unknown',
      handler: emitter?.handler,
      ask,
      role: emitter?.role ?? 'other',
      tookMs: causes.length ? Math.max(0, time - Math.max(...causes.map((cause) => cause.time))) : undefined,
      event,
    });
  }

  const noted = inOrder(notes).map((note) => ({ time: Date.parse(note.time), note }));
  for (const item of [...noted, ...events.map((event) => ({ time: event.time, event }))].toSorted(
    (a, b) => a.time - b.time,
  )) {
    if ('event' in item) {
      place(item.event);
      continue;
    }
    const { note, time } = item;
    place(note.event && byId.get(note.event.id));
    timeline.push({
      kind: 'note',
      type: note.type,
      time,
      participant: note.participant,
      handler: note.handler,
      ask: note.ask,
      note,
    });
  }
  return timeline;
}

/** Who may have emitted an event. Several handlers can share one, as a step and its fallback do. */
export function emittersOf(
  { emitters }: Topology,
  { type, source, ask, flow, flowVersion }: Envelope,
  cause: Envelope | undefined,
): readonly Emitter[] {
  const byFlow = narrow(emitters.get(type) ?? [], (emitter) => !ask || emitter.flow === flow);
  const byVersion = narrow(byFlow, ({ isFor }) => isFor(flowVersion ?? Infinity));
  const bySource = narrow(byVersion, ({ participant }) => participant === source);
  return narrow(bySource, ({ needs }) => cause !== undefined && needs.includes(cause.type));
}

/** Headers may be missing, so a clue that fits nobody is ignored. */
function narrow(candidates: readonly Emitter[], fits: (emitter: Emitter) => boolean): readonly Emitter[] {
  return candidates.some(fits) ? candidates.filter(fits) : candidates;
}
