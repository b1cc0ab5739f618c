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

type Versions = Pick<Handler, 'since' | 'until'>;

export type Commit = NonNullable<Handler['commit']>;

/** The point of no return that sagas of this version have, if any. */
export function commitAt({ commit }: Member, version: number): Commit | undefined {
  return commit && version >= commit.since ? commit : undefined;
}

/** The events of a join that sagas of this version wait for. */
export function awaitedAt(join: Handler['triggers'], version: number): string[] {
  return join.filter((part) => takesPartAt(part, version)).map(({ event }) => event);
}

export function takesPartAt({ since = 0, until }: Versions, version: number): boolean {
  return since <= version && (until === undefined || version < until);
}

export function eventOf({ outputs }: Handler, role: Handler['outputs'][number]['role']): string | undefined {
  return outputs.find((output) => output.role === role)?.event;
}

/** The highest version of each run of versions that no `since` or `until` tells apart, newest first. */
export function versionsOf(flow: Flow): number[] {
  return versionsUpTo(flow.version, [...flow.origins, ...flow.steps]);
}

/** The same, as far as these handlers tell versions apart. */
export function versionsUpTo(latest: number, handlers: readonly Handler[]): number[] {
  const marks = handlers.flatMap(({ commit, ...handler }) => [
    handler,
    ...handler.triggers,
    ...(commit ? [commit, ...commit.on] : []),
  ]);
  const older = marks
    .flatMap(({ since = 1, until = 1 }: Versions) => [since - 1, until - 1])
    .filter((last) => last >= 1 && last < latest);
  return [...new Set([latest, ...older])].toSorted((a, b) => b - a);
}
