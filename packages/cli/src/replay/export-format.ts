import { isUtf8 } from 'node:buffer';
import { ownTopics } from '@quadrille/core/internal/wire';
import { z } from 'zod';
import { isNote, type Recorded, recorded } from '../topics/recorded.ts';

// Files of this format are kept for years. Later releases may add fields and kinds of line, which
// readers skip; any other change needs a new version, and every earlier one must still be read.
export const FORMAT = 'quadrille-replay';
export const VERSION = 1;

const binary = z.object({ base64: z.base64() }).transform(({ base64 }) => Buffer.from(base64, 'base64'));
const bytes = z.union([z.string().transform((text) => Buffer.from(text)), binary]);

export const headerLine = z.object({ format: z.literal(FORMAT), version: z.int().positive() });
export const schemaLine = z.object({ id: z.union([z.int(), z.string()]), schema: z.string() });
export const endLine = z.object({ records: z.int() });
export const recordLine = z
  .object({
    kind: z.enum(['event', 'note']),
    type: z.string(),
    topic: z.string(),
    partition: z.int().nonnegative(),
    offset: z.int().nonnegative(),
    timestamp: z.int(),
    key: bytes.nullable(),
    headers: z.record(z.string(), bytes),
    value: bytes.nullable(),
  })
  .transform(({ kind, type, ...record }) =>
    recorded(record, kind === 'note' ? ownTopics.journal.name : type),
  );

export function toRecordLine(entry: Recorded): z.input<typeof recordLine> {
  const { topic, partition, offset, timestamp, key, headers, value } = entry.record;
  return {
    kind: isNote(entry) ? 'note' : 'event',
    type: entry.type,
    topic,
    partition,
    offset,
    timestamp,
    key: key && textOrBase64(key),
    headers: Object.fromEntries(Object.entries(headers).map(([name, each]) => [name, textOrBase64(each)])),
    value: value && (isNote(entry) ? textOrBase64(value) : { base64: value.toString('base64') }),
  };
}

function textOrBase64(value: Buffer): z.input<typeof bytes> {
  return isUtf8(value) ? value.toString() : { base64: value.toString('base64') };
}

/** In ASCII alone, so that an editor that saves it in another code page changes no byte of a record. */
export function toLine(value: object): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value).replaceAll(/[^ -~]/g, escape)}\n`;
}
