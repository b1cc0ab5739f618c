import {
  type Announcement,
  emittedBy,
  type FlowDeclaration,
  type HandlerDeclaration,
  type OriginDeclaration,
  type StepDeclaration,
} from '../declare/declaration.ts';

export type Owned<Declaration> = Declaration & { readonly participant: string };

/** One flow, put together from everyone who takes part in it. */
export interface FlowTopology extends FlowDeclaration {
  /** Missing until its participant has announced itself. */
  origin?: Owned<OriginDeclaration>;
  readonly steps: Owned<StepDeclaration>[];
}

export type EventRole = 'start' | 'success' | 'refusal' | 'undo' | 'complete' | 'cancel' | 'other';

export interface Emitter {
  readonly participant: string;
  readonly handler?: string;
  readonly flow?: string;
  readonly role: EventRole;
  /** Events that must all have come before it. */
  readonly needs: readonly string[];
}

/** What the announcements say about the whole system. */
export interface Topology {
  readonly flows: ReadonlyMap<string, FlowTopology>;
  /** By event name. */
  readonly emitters: ReadonlyMap<string, readonly Emitter[]>;
  readonly flowOfEvent: ReadonlyMap<string, string>;
  readonly eventOfTopic: ReadonlyMap<string, string>;
}

/** Of a participant's announcements, the last one counts. */
export function topologyOf(announcements: Iterable<Announcement>): Topology {
  const latest = new Map([...announcements].map((announcement) => [announcement.name, announcement]));
  const flows = new Map<string, FlowTopology>();
  const emitters = new Map<string, Emitter[]>();
  const flowOfEvent = new Map<string, string>();
  const eventOfTopic = new Map<string, string>();
  const emit = (event: string, emitter: Emitter): void => {
    emitters.set(event, [...(emitters.get(event) ?? []), emitter]);
  };

  const participants = [...latest.values()].toSorted((a, b) => a.name.localeCompare(b.name));
  for (const { name: participant, handlers, publishes, topics } of participants) {
    for (const [event, topic] of Object.entries(topics)) eventOfTopic.set(topic, event);
    for (const event of publishes) emit(event, { participant, role: 'other', needs: [] });
    for (const handler of handlers) {
      for (const event of emittedBy(handler)) {
        const flow = handler.kind === 'reaction' ? undefined : handler.flow.name;
        emit(event, { participant, handler: handler.name, flow, ...partOf(handler, event) });
      }
      if (handler.kind === 'reaction') continue;

      const { name, starts, completes, cancels } = handler.flow;
      const flow = flows.get(name) ?? { ...handler.flow, steps: [] };
      flows.set(name, flow);
      if (handler.kind === 'step') flow.steps.push({ ...handler, participant });
      else Object.assign(flow, handler.flow, { origin: { ...handler, participant } });
      for (const event of [starts, completes, cancels, ...emittedBy(handler)]) flowOfEvent.set(event, name);
    }
  }
  return { flows, emitters, flowOfEvent, eventOfTopic };
}

function partOf(handler: HandlerDeclaration, event: string): Pick<Emitter, 'role' | 'needs'> {
  if (handler.kind === 'reaction') return { role: 'other', needs: [] };
  const { starts, cancels } = handler.flow;
  if (handler.kind === 'origin') {
    if (event === starts) return { role: 'start', needs: [] };
    if (event === cancels) return { role: 'cancel', needs: [starts] };
    return { role: 'complete', needs: handler.completeOn.map((part) => part.event) };
  }
  if (event === handler.undo?.emits) return { role: 'undo', needs: [handler.succeeds] };
  return {
    role: event === handler.succeeds ? 'success' : 'refusal',
    needs: handler.on.map((part) => part.event),
  };
}
