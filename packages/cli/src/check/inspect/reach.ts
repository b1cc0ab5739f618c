import { awaitedAt, type Handler, type Member, type System, takesPartAt } from '../system.ts';

/**
 * The events that a saga of this version can see, if no step refuses and `silent` emit nothing. It
 * follows triggers only, and needs no saga to be run.
 */
export function reachable(
  { handlers, participants }: System,
  origin: Member,
  version: number,
  silent: readonly Handler[],
): ReadonlySet<string> {
  const { flow, commit } = origin;
  const events = new Set([
    flow.starts,
    ...participants.flatMap(({ publishes, outside = [] }) => [...publishes, ...outside]),
  ]);
  const hasAll = (join: Handler['triggers']): boolean =>
    awaitedAt(join, version).every((any) => events.has(any));
  const others = handlers.filter(
    (each) => each !== origin && !silent.includes(each) && (!each.flow || each.flow.name === flow.name),
  );
  for (let known = 0; known < events.size;) {
    known = events.size;
    if (commit && !silent.includes(origin) && hasAll(commit.on)) events.add(commit.emits);
    for (const handler of others.filter((each) => takesPartAt(each, version))) {
      // Any one event triggers a reaction.
      const runs = handler.flow ? hasAll(handler.triggers) : handler.consumes.some((any) => events.has(any));
      for (const { event, role } of runs ? handler.outputs : []) {
        if (role !== 'refusal' && role !== 'undo') events.add(event);
      }
    }
  }
  return events;
}
