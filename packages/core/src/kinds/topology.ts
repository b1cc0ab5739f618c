import { type Clash, clashesAmong } from './clashes.ts';
import type { FlowDeclaration } from './flow.ts';
import { covers } from './join.ts';
import { type HandlerDeclaration, modelOf } from './kinds.ts';
import type { HandlerModel, Occurrence, Output, Precedent } from './model.ts';

/** What is needed of a participant's declaration or announcement. */
export interface Member {
  readonly name: string;
  readonly handlers: readonly HandlerDeclaration[];
  readonly publishes: readonly string[];
  readonly outside?: readonly string[];
  readonly topics?: Readonly<Record<string, string>>;
}

/** A handler that knows its participant. Its `name` is the one that people know. */
export interface Placed extends HandlerModel {
  readonly participant: string;
  /** `participant/handler`. */
  readonly id: string;
  /** The name that is stored, which a rename leaves as it was. */
  readonly storedAs: string;
  readonly kind: string;
}

export type InFlow = Placed & { readonly flow: FlowDeclaration };

/** One flow, put together from everyone who takes part in it. */
export interface FlowTopology extends FlowDeclaration {
  /** A sound flow has one, once its participant has announced itself. */
  readonly origins: readonly InFlow[];
  readonly steps: readonly InFlow[];
}

export interface Emitter extends Omit<Output, 'event'> {
  readonly participant: string;
  /** Missing for an event that the participant's own code publishes. */
  readonly handler?: string;
  readonly flow?: string;
  /** A step and its replacement emit the same events, each in its own versions. */
  isFor(this: void, flowVersion: number): boolean;
}

/** A whole system. It is sorted by participant, so nothing depends on the order in which they were read. */
export interface Topology<Participant extends Member = Member> {
  readonly participants: readonly Participant[];
  readonly handlers: readonly Placed[];
  readonly flows: readonly FlowTopology[];
  /** By event name. */
  readonly emitters: ReadonlyMap<string, readonly Emitter[]>;
  readonly flowOfEvent: ReadonlyMap<string, string>;
  readonly eventOfTopic: ReadonlyMap<string, string>;
  /** The events of commands that something else uses too. A sound system has none. */
  clashes(this: void): readonly Clash[];
  /** Notes name a handler as it is stored. This gives one of a renamed handler its present name. */
  renamed<Subject extends { readonly participant: string; readonly handler: string }>(
    this: void,
    note: Subject,
  ): Subject & { readonly storedAs?: string };
  /** What came before an event, besides the cause that it names. Give its emitter if that is known. */
  precedentsOf(
    this: void,
    event: Occurrence & { readonly flow?: string },
    by?: Emitter,
  ): readonly Precedent[];
}

/** Of several declarations of one participant, the last one counts. */
export function topologyOf<Participant extends Member>(
  declared: Iterable<Participant>,
): Topology<Participant> {
  const latest = new Map([...declared].map((participant) => [participant.name, participant]));
  const participants = [...latest.values()].toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const handlers = participants.flatMap(({ name, handlers: own }) =>
    own.map((handler) => place(name, handler)),
  );
  const inFlows = handlers.filter((handler): handler is InFlow => handler.flow !== undefined);
  const emitters = emittersOf(participants);
  const renames = handlers.filter(({ name, storedAs }) => name !== storedAs);
  return {
    participants,
    handlers,
    flows: flowsOf(inFlows),
    emitters,
    clashes: () =>
      clashesAmong(participants.map((each) => ({ ...each, models: each.handlers.map(modelOf) }))),
    renamed(note) {
      const now = renames.find(
        (each) => each.participant === note.participant && each.storedAs === note.handler,
      );
      return now ? { ...note, handler: now.name, storedAs: now.storedAs } : note;
    },
    precedentsOf(event, by) {
      const all = emitters.get(event.type) ?? [];
      const { follows, needs = [] } = by ?? all.find(({ flow }) => flow === event.flow) ?? all[0] ?? {};
      return follows?.(event) ?? needs.map((need) => ({ event: need, ask: event.ask }));
    },
    flowOfEvent: new Map(
      inFlows.flatMap(({ flow: { name, starts, completes, cancels }, emits }) =>
        [starts, completes, cancels, ...emits].map((event) => [event, name] as const),
      ),
    ),
    eventOfTopic: new Map(
      participants.flatMap(({ topics = {} }) =>
        Object.entries(topics).map(([event, topic]) => [topic, event] as const),
      ),
    ),
  };
}

function place(participant: string, declaration: HandlerDeclaration): Placed {
  const model = modelOf(declaration);
  const { name: storedAs, knownAs: name = storedAs } = model;
  return { ...model, name, storedAs, participant, id: `${participant}/${name}`, kind: declaration.kind };
}

function flowsOf(handlers: readonly InFlow[]): FlowTopology[] {
  const origins = handlers.filter(({ deadlineMs }) => deadlineMs !== undefined);
  const steps = handlers.filter(({ deadlineMs }) => deadlineMs === undefined);
  const flows = new Map<string, FlowTopology>();
  // Where participants disagree about a flow, the origin's word counts.
  for (const { flow } of [...origins, ...steps]) {
    if (flows.has(flow.name)) continue;
    const takesPart = (handler: InFlow): boolean => handler.flow.name === flow.name;
    flows.set(flow.name, { ...flow, origins: origins.filter(takesPart), steps: steps.filter(takesPart) });
  }
  return [...flows.values()];
}

function emittersOf(participants: readonly Member[]): Map<string, Emitter[]> {
  const emitters = new Map<string, Emitter[]>();
  const add = (event: string, emitter: Emitter): void => {
    emitters.set(event, [...(emitters.get(event) ?? []), emitter]);
  };
  for (const { name: participant, handlers, publishes } of participants) {
    for (const event of publishes) add(event, { participant, role: 'other', needs: [], isFor: () => true });
    for (const model of handlers.map(modelOf)) {
      const { name, knownAs: handler = name, flow, outputs } = model;
      const isFor = (flowVersion: number): boolean => covers(model, flowVersion);
      for (const { event, ...output } of outputs)
        add(event, { participant, handler, flow: flow?.name, isFor, ...output });
    }
  }
  return emitters;
}
