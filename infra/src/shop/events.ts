import type { Cluster, IncomingRecord } from '@quadrille/core';
import type { Transport } from '@quadrille/core/internal/cluster';
import { readEnvelope } from '@quadrille/core/internal/wire';

/** In an order that every saga's events respect, which settles the order of two stamped in the same millisecond. */
export const EVENTS = [
  'order.created',
  'inventory.deducted',
  'inventory.failed',
  'payment.charged',
  'payment.failed',
  'points.awarded',
  'points.failed',
  'points.revoked',
  'payment.refunded',
  'inventory.restored',
  'order.completed',
  'order.cancelled',
] as const;

export interface SeenEvent {
  readonly id: string;
  readonly type: string;
  readonly source: string | undefined;
  readonly time: number;
  readonly causationId: string | undefined;
  readonly record: IncomingRecord;
}

/** One order's events as they stand in Kafka, oldest first, each once. */
export async function eventsOf(
  transport: Transport,
  { topicFor }: Required<Cluster>,
  orderId: string,
  since?: number,
): Promise<SeenEvent[]> {
  const topics = EVENTS.map(topicFor);
  const from = since === undefined ? undefined : { timestamp: since };
  const events = new Map<string, SeenEvent>();
  for await (const records of transport.read({ topics, key: orderId, from })) {
    for (const record of records) {
      const { id, type, source, time, causationId } = readEnvelope(
        record,
        EVENTS[topics.indexOf(record.topic)] ?? '',
      );
      events.set(id, { id, type, source, time, causationId, record });
    }
  }
  const rank = ({ record }: SeenEvent): number => topics.indexOf(record.topic);
  return [...events.values()].toSorted((a, b) => a.time - b.time || rank(a) - rank(b));
}
