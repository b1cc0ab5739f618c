import {
  emittedBy,
  type FlowDeclaration,
  type HandlerDeclaration,
  type OriginDeclaration,
  type ParticipantDeclaration,
  type ReactionDeclaration,
  type StepDeclaration,
} from '@quadrille/core/internal';

/** A handler that knows its participant. Its `id` is `participant/handler`. */
export type Placed<Handler = HandlerDeclaration> = Handler & {
  readonly participant: string;
  readonly id: string;
};

export type Step = Placed<StepDeclaration>;
export type Origin = Placed<OriginDeclaration>;
export type Reaction = Placed<ReactionDeclaration>;

export interface Flow extends FlowDeclaration {
  readonly origins: readonly Origin[];
  readonly steps: readonly Step[];
}

/** Declarations, sorted by name so that results do not depend on where they were read. */
export interface System {
  readonly participants: readonly ParticipantDeclaration[];
  readonly handlers: readonly Placed[];
  readonly flows: readonly Flow[];
}

export function systemOf(declarations: readonly ParticipantDeclaration[]): System {
  const participants = declarations.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const handlers = participants.flatMap(({ name, handlers: own }) =>
    own.map((handler): Placed => ({ ...handler, participant: name, id: `${name}/${handler.name}` })),
  );
  const origins = handlers.filter((handler) => handler.kind === 'origin');
  const steps = handlers.filter((handler) => handler.kind === 'step');
  const flows = new Map<string, Flow>();
  // Where participants disagree about a flow, the origin's word counts.
  for (const { flow } of [...origins, ...steps]) {
    if (flows.has(flow.name)) continue;
    const takesPart = (handler: Step | Origin): boolean => handler.flow.name === flow.name;
    flows.set(flow.name, { ...flow, origins: origins.filter(takesPart), steps: steps.filter(takesPart) });
  }
  return { participants, handlers, flows: [...flows.values()] };
}

/** The handlers that emit an event, and the participants that publish it, by name. */
export function emittersOf({ handlers, participants }: System, event: string): string[] {
  return [
    ...handlers.filter((handler) => emittedBy(handler).includes(event)).map(({ id }) => id),
    ...participants.filter(({ publishes }) => publishes.includes(event)).map(({ name }) => name),
  ];
}

/** The events that make a step or reaction run, or an origin complete. */
export function triggersOf(handler: HandlerDeclaration): string[] {
  if (handler.kind === 'reaction') return handler.on;
  return (handler.kind === 'step' ? handler.on : handler.completeOn).map((part) => part.event);
}

/** The events, besides the flow's `cancels`, that undo a step or make an origin cancel. */
export function unwindersOf(handler: HandlerDeclaration): string[] {
  if (handler.kind === 'reaction') return [];
  return handler.kind === 'step' ? (handler.undo?.on ?? []) : handler.cancelOn;
}

export function isRetired(handler: HandlerDeclaration): boolean {
  return handler.kind !== 'origin' && handler.retired === true;
}

/** The highest version of each run of versions that no `since` tells apart, newest first. */
export function versionsOf(flow: Flow): number[] {
  const marks = [
    ...flow.origins.flatMap((origin) => origin.completeOn),
    ...flow.steps.flatMap((step) => [step, ...step.on]),
  ];
  const older = marks.map(({ since = 1 }) => since - 1).filter((last) => last >= 1 && last < flow.version);
  return [...new Set([flow.version, ...older])].toSorted((a, b) => b - a);
}
