import type { EventType } from '../declare/event.ts';
import { decode, encode, schemaText } from './avro.ts';
import type { SchemaRegistry } from './codec.ts';
import { frame } from './framing.ts';
import { subjectOf } from './registry.ts';

/** The value of a record, for a sender that has no outbox. */
export async function writeEvent(
  registry: Pick<SchemaRegistry, 'idOf'>,
  topic: string,
  event: EventType,
  data: unknown,
): Promise<Buffer> {
  const { body } = encode(event, data);
  return frame(await registry.idOf(subjectOf(topic), schemaText(event)), body);
}

/** Event data after a trip through its schema, which fills in the defaults. */
export function asReceived(event: EventType, data: unknown): unknown {
  return decode(event, schemaText(event), encode(event, data).body);
}
