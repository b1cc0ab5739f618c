import type { System } from './connect.ts';

/** How many events a participant has yet to read. Undefined if Kafka will not say. */
export async function lagOf(
  { transport, topology, participants }: System,
  name: string,
): Promise<number | undefined> {
  const announcement = participants.get(name);
  if (!announcement) return undefined;
  const events = topology.handlers.flatMap(({ participant, consumes }) =>
    participant === name ? consumes : [],
  );
  const topics = new Set(events.flatMap((event) => announcement.topics[event] ?? []));
  const offsets = await transport.offsets([...topics], announcement.consumerGroup).catch(() => undefined);
  return offsets?.reduce(
    (lag, { start, end, committed = 0 }) => lag + Math.max(0, end - Math.max(start, committed)),
    0,
  );
}
