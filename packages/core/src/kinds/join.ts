import type { AwaitedEvents } from '../declare/declaration.ts';

export function hasAllArrived(
  awaited: AwaitedEvents,
  arrived: readonly string[],
  flowVersion: number,
): boolean {
  return awaited.every(({ event, since = 0 }) => flowVersion < since || arrived.includes(event));
}
