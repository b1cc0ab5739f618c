import { z } from 'zod';

/** Every one of these must arrive, except that sagas older than `since` do not wait for theirs. */
export const awaitedShape = z.array(z.object({ event: z.string(), since: z.number().optional() }));

export type AwaitedEvents = z.infer<typeof awaitedShape>;

export function hasAllArrived(
  awaited: AwaitedEvents,
  arrived: readonly string[],
  flowVersion: number,
): boolean {
  return awaited.every(({ event, since = 0 }) => flowVersion < since || arrived.includes(event));
}

export function eventsOf(awaited: AwaitedEvents): string[] {
  return awaited.map(({ event }) => event);
}
