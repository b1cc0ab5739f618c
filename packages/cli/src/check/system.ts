import type { ParticipantDeclaration, Topology } from '@quadrille/core/internal/flows';

export type System = Topology<ParticipantDeclaration>;
export type Flow = System['flows'][number];
export type Handler = System['handlers'][number];
/** A handler that takes part in a flow: its origin, or a step. */
export type Member = Flow['steps'][number];

/** The handlers that emit an event, and the participants that publish it, by name. */
export function emittersOf({ handlers, participants }: System, event: string): string[] {
  return [
    ...handlers.filter(({ emits }) => emits.includes(event)).map(({ id }) => id),
    ...participants.filter(({ publishes }) => publishes.includes(event)).map(({ name }) => name),
  ];
}

export function triggersOf({ triggers }: Handler): string[] {
  return triggers.map(({ event }) => event);
}

export function isOrigin({ flows }: System, { id }: Handler): boolean {
  return flows.some(({ origins }) => origins.some((origin) => origin.id === id));
}

/** The highest version of each run of versions that no `since` tells apart, newest first. */
export function versionsOf(flow: Flow): number[] {
  const marks = [...flow.origins, ...flow.steps].flatMap((handler) => [handler, ...handler.triggers]);
  const older = marks.map(({ since = 1 }) => since - 1).filter((last) => last >= 1 && last < flow.version);
  return [...new Set([flow.version, ...older])].toSorted((a, b) => b - a);
}
