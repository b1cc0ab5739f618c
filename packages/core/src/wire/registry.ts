import type { z } from 'zod';
import { QuadrilleError } from '../errors.ts';
import type { RegistryOptions } from '../transport/options.ts';
import { type SchemaId, type SchemaRegistry, UnreadableRecord } from './codec.ts';
import { selfContained, storedSchema } from './references.ts';
import { RegistryClient, UnknownEndpoint } from './registry-client.ts';
import { RegistryLag, SchemaNotFound } from './registry-lag.ts';
import { findText } from './versions.ts';

export function subjectOf(topic: string): string {
  return `${topic}-value`;
}

/** Connects to nothing until it is asked. Answers are kept for ever, since ids never change; failures are not. */
export function schemaRegistry(options: RegistryOptions, timeoutMs?: number): SchemaRegistry {
  // In an outage, callers try again at their own pace.
  const client = new RegistryClient(options, { timeoutMs, retries: 0 });
  const lag = new RegistryLag();
  const subjects = new Map<string, Map<string, Promise<number>>>();
  const texts = new Map<SchemaId, Promise<string>>();

  async function fetchId(subject: string, schemaText: string): Promise<number> {
    const found = await findText(client, subject, schemaText);
    if (found) return found.id;
    throw new QuadrilleError(
      'NOT_PROVISIONED',
      `The registry does not have this service's schema under the subject "${subject}". Run "quadrille provision".`,
    );
  }

  async function fetchText(id: SchemaId): Promise<string> {
    const found = await findSchema(client, id);
    if (!found) throw new SchemaNotFound(`The registry has no schema with the id ${id}.`);
    if ((found.schemaType ?? 'AVRO') === 'AVRO') return selfContained(client, found);
    throw new UnreadableRecord(
      'unknown-schema',
      `The schema with the id ${id} is ${found.schemaType}, not Avro.`,
    );
  }

  return {
    idOf(subject, schemaText) {
      let ids = subjects.get(subject);
      if (!ids) subjects.set(subject, (ids = new Map()));
      return ids.get(schemaText) ?? share(ids, schemaText, fetchId(subject, schemaText));
    },
    textOf: (id) =>
      texts.get(id) ??
      share(
        texts,
        id,
        lag.outlast(id, () => fetchText(id)),
      ),
  };
}

async function findSchema(
  client: RegistryClient,
  id: SchemaId,
): Promise<z.infer<typeof storedSchema> | undefined> {
  const path = `/schemas/${typeof id === 'number' ? 'ids' : 'guids'}/${id}`;
  try {
    return await client.get(path, storedSchema);
  } catch (error) {
    if (typeof id === 'number' || !(error instanceof UnknownEndpoint)) throw error;
    // Most registries know no GUIDs. If this one answers about ids, it is there, and waiting would not help.
    await findSchema(client, 0);
    return undefined;
  }
}

/** Lets later callers join a request in flight, and forgets it if it fails. */
function share<Key, Value>(
  cache: Map<Key, Promise<Value>>,
  key: Key,
  request: Promise<Value>,
): Promise<Value> {
  cache.set(key, request);
  request.catch(() => cache.delete(key));
  return request;
}
