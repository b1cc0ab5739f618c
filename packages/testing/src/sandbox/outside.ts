import { type Cluster, type OutgoingRecord, type OutsideEvent, QuadrilleError } from '@quadrille/core';
import { writeEvent } from '@quadrille/core/internal/wire';

/** A record as another system would write it, with none of Quadrille's headers. */
export async function outsideRecord(
  { registry, topicFor }: Required<Cluster>,
  { name, outside }: OutsideEvent,
  { key, data }: { readonly key?: unknown; readonly data: unknown },
): Promise<OutgoingRecord> {
  const write = async (format: typeof outside.data, part: string, value: unknown): Promise<Buffer> => {
    if ('~standard' in format) return Buffer.from(JSON.stringify(value));
    // A subject for each record type, since a topic may have several.
    const subject = `${topicFor(name)}-${format.schema.name ?? part}`;
    return writeEvent({ idOf: (_, schema) => register(registry.url, subject, schema) }, name, format, value);
  };
  return {
    key: outside.key ? await write(outside.key, 'key', key) : typeof key === 'string' ? key : null,
    value: await write(outside.data, 'value', data),
    headers: {},
  };
}

async function register(url: string, subject: string, schema: string): Promise<number> {
  const response = await fetch(`${url}/subjects/${subject}/versions`, {
    method: 'POST',
    headers: { 'content-type': 'application/vnd.schemaregistry.v1+json' },
    body: JSON.stringify({ schema }),
  });
  if (response.ok) return ((await response.json()) as { id: number }).id;
  throw new QuadrilleError(
    'INCOMPATIBLE_SCHEMA',
    `The registry refused "${subject}": ${await response.text()}`,
  );
}
