import { type Cluster, type OutsideEvent, QuadrilleError } from '@quadrille/core';
import { encode, frame, type OutgoingRecord, schemaText } from '@quadrille/core/internal';

/** A record as another system would write it, with none of Quadrille's headers. */
export async function outsideRecord(
  { registry, topicFor }: Required<Cluster>,
  { name, outside }: OutsideEvent,
  { key, data }: { readonly key?: unknown; readonly data: unknown },
): Promise<OutgoingRecord> {
  const write = async (format: typeof outside.data, part: string, value: unknown): Promise<Buffer> => {
    if ('~standard' in format) return Buffer.from(JSON.stringify(value));
    const { body } = encode(format, value);
    // A subject for each record type, since a topic may have several.
    const subject = `${topicFor(name)}-${format.schema.name ?? part}`;
    return frame(await register(registry.url, subject, schemaText(format)), body);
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
