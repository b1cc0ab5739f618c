import type { OutboxRow } from '../store/outbox.ts';
import type { WriterSchemas } from '../store/schemas.ts';
import type { OutgoingRecord } from '../transport/transport.ts';
import type { SchemaRegistry } from '../wire/codec.ts';
import { frame } from '../wire/framing.ts';
import { subjectOf } from '../wire/registry.ts';

/** Frames one topic's outbox rows. This is the first moment at which the registry is needed. */
export async function recordsOf(
  { registry, schemas }: { registry: SchemaRegistry; schemas: WriterSchemas },
  topic: string,
  rows: readonly OutboxRow[],
): Promise<OutgoingRecord[]> {
  const ids = new Map<string | null, number>();
  for (const { schema } of rows) {
    if (schema !== null && !ids.has(schema))
      ids.set(schema, await registry.idOf(subjectOf(topic), schemas.textOf(schema)));
  }
  return rows.map(({ key, schema, body, headers }) => {
    const id = ids.get(schema);
    if (id === undefined) return { key, headers, value: body };
    // Added here, so that no outbox row has to store it.
    return { key, headers: { 'content-type': 'application/avro', ...headers }, value: frame(id, body) };
  });
}
