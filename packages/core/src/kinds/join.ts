import { z } from 'zod';

/** The flow versions from `since` on, and below `until`. */
export interface Versions {
  readonly since?: number;
  readonly until?: number;
}

/** Every one of these must arrive, except that a saga waits only for those that cover its version. */
export const awaitedShape = z.array(
  z.object({ event: z.string(), since: z.number().optional(), until: z.number().optional() }),
);

export type AwaitedEvents = z.infer<typeof awaitedShape>;

export function covers({ since = 0, until }: Versions, flowVersion: number): boolean {
  return flowVersion >= since && (until === undefined || flowVersion < until);
}

export function hasAllArrived(
  awaited: AwaitedEvents,
  arrived: readonly string[],
  flowVersion: number,
): boolean {
  return awaited.every((part) => !covers(part, flowVersion) || arrived.includes(part.event));
}

export function eventsOf(awaited: AwaitedEvents): string[] {
  return awaited.map(({ event }) => event);
}
