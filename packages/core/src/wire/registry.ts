import { z } from 'zod';
import { QuadrilleError } from '../errors.ts';
import type { RegistryOptions } from '../transport/options.ts';
import { type SchemaRegistry, UnreadableRecord } from './codec.ts';
import { RegistryClient } from './registry-client.ts';

const withId = z.object({ id: z.int32() });
const withText = z.object({ schema: z.string(), schemaType: z.string().nullish() });

export function subjectOf(topic: string): string {
  return `${topic}-value`;
}

/** The id of this exact text under the subject, if it is registered there. */
export async function findId(
  client: RegistryClient,
  subject: string,
  schema: string,
): Promise<number | undefined> {
  return (await client.find((api) => api.Subject.registered, { subject, body: { schema } }, withId))?.id;
}

/** Connects to nothing until it is asked. Answers are kept for ever, since ids never change; failures are not. */
export function schemaRegistry(options: RegistryOptions, timeoutMs?: number): SchemaRegistry {
  const client = new RegistryClient(options, timeoutMs);
  const subjects = new Map<string, Map<string, Promise<number>>>();
  const texts = new Map<number, Promise<string>>();

  async function fetchId(subject: string, schemaText: string): Promise<number> {
    const id = await findId(client, subject, schemaText);
    if (id !== undefined) return id;
    throw new QuadrilleError(
      'NOT_PROVISIONED',
      `The registry does not have this service's schema under the subject "${subject}". Run "quadrille provision".`,
    );
  }

  async function fetchText(id: number): Promise<string> {
    const found = await client.find((api) => api.Schema.find, { id: String(id) }, withText);
    if (!found) throw new UnreadableRecord('unknown-schema', `The registry has no schema with the id ${id}.`);
    if ((found.schemaType ?? 'AVRO') === 'AVRO') return found.schema;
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
    textOf: (id) => texts.get(id) ?? share(texts, id, fetchText(id)),
  };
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
