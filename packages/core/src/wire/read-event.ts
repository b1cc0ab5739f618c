import type { EventType } from '../declare/event.ts';
import { decode, decodeAny } from './avro.ts';
import type { SchemaId, SchemaRegistry } from './codec.ts';
import { unframe } from './framing.ts';

/** Throws `UnreadableRecord` when the record is at fault, and `Unavailable` when the registry is. */
export async function readEvent<Data>(
  registry: SchemaRegistry,
  event: EventType<Data>,
  value: Buffer | null,
): Promise<Data> {
  const { id, body } = unframe(value);
  return decode(event, await registry.textOf(id), body);
}

/** Like `readEvent`, for data that users' code may change: each call of the result gives a copy of its own. */
export async function copiesOf<Data>(
  registry: SchemaRegistry,
  event: EventType<Data>,
  value: Buffer | null,
): Promise<() => Data> {
  const { id, body } = unframe(value);
  const writer = await registry.textOf(id);
  const unused = [decode(event, writer, body)];
  return () => unused.pop() ?? decode(event, writer, body);
}

/** Like `readEvent`, for tools that know no event types. `jsonSafe` makes the data printable. */
export async function readAny(
  registry: SchemaRegistry,
  value: Buffer | null,
): Promise<{ schemaId: SchemaId; schemaText: string; data: unknown }> {
  const { id, body } = unframe(value);
  const schemaText = await registry.textOf(id);
  return { schemaId: id, schemaText, data: decodeAny(schemaText, body) };
}
