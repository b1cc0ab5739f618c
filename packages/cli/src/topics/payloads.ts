import type { IncomingRecord } from '@quadrille/core';
import type { SchemaRegistry } from '@quadrille/core/internal/cluster';
import { framed, jsonSafe, readAny, UnreadableRecord } from '@quadrille/core/internal/wire';
import { messageOf } from '../terminal/errors.ts';
import { inform, safe } from '../terminal/output.ts';

export type Json = ReturnType<typeof jsonSafe>;

const ASK_AGAIN_MS = 30_000;

export type Payload = { readonly data: Json } | { readonly unreadable: string };
export type PayloadReader = (record: IncomingRecord) => Promise<Payload>;

/** Throws only when the registry is at fault. */
export async function payloadOf(registry: SchemaRegistry, record: IncomingRecord): Promise<Payload> {
  try {
    return { data: jsonSafe((await readAny(registry, framed(record))).data) };
  } catch (error) {
    if (error instanceof UnreadableRecord) return { unreadable: error.message };
    throw error;
  }
}

/** An outside event's JSON object or array, with or without the five bytes of a schema's id in front. */
export function jsonPayloadOf({ value }: IncomingRecord): Payload | undefined {
  const text =
    value
      ?.subarray(value[0] === 0 ? 5 : 0)
      .toString()
      .trim() ?? '';
  try {
    return /^[[{]/.test(text) ? { data: JSON.parse(text) as Json } : undefined;
  } catch {
    return undefined;
  }
}

/** For showing payloads: while the registry is down it warns, goes without, and does not ask for each record. */
export function payloadReader(registry: SchemaRegistry): PayloadReader {
  let askAt = 0;
  return async (record) => {
    try {
      if (performance.now() >= askAt) return await payloadOf(registry, record);
    } catch (error) {
      askAt = performance.now() + ASK_AGAIN_MS;
      inform(
        `warning: payloads are left out, since the schema registry gave no answer. (${safe(messageOf(error))})`,
      );
    }
    return { unreadable: 'The schema registry gave no answer.' };
  };
}

export function describePayload(payload: Payload): string {
  return 'data' in payload ? JSON.stringify(payload.data) : `(${payload.unreadable})`;
}
