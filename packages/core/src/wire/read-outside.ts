import { isUtf8 } from 'node:buffer';
import {
  type Format,
  isJson,
  type OutsideEvent,
  type StandardSchema,
  type Validation,
} from '../declare/outside-event.ts';
import { messageOf } from '../errors.ts';
import type { IncomingRecord } from '../transport/transport.ts';
import { MAX_BODY_BYTES } from './avro/limits.ts';
import { type SchemaRegistry, UnreadableRecord } from './codec.ts';
import { isSagaId, MAX_KEY_BYTES } from './envelope.ts';
import { framed, unframe } from './framing.ts';
import { copiesOf } from './read-event.ts';

const UTF8 = new TextDecoder('utf-8', { fatal: true });
const MAX_ISSUES = 3;

/** Each call of the result gives a copy of the record's value or key. Throws `UnreadableRecord` or `Unavailable`. */
export function readPart(
  registry: SchemaRegistry,
  format: Format,
  record: IncomingRecord,
  part: 'key' | 'value',
): Promise<() => unknown> {
  const bytes = framed(record, part);
  return isJson(format) ? readJson(format, bytes ?? Buffer.alloc(0)) : copiesOf(registry, format, bytes);
}

/** What `keyBy` makes of the record. Throws what that throws, `UnreadableRecord` or `Unavailable`. */
export async function outsideKeyOf(
  registry: SchemaRegistry,
  { outside: { key: format, keyBy } }: OutsideEvent,
  record: IncomingRecord,
  data: unknown,
): Promise<string | undefined> {
  const id = keyBy({ key: format ? await readKey(registry, format, record) : textOf(record.key), data });
  if (id === undefined || isSagaId(id)) return id;
  throw new UnreadableRecord(
    'bad-key',
    `"keyBy" must return a string of 1 to ${MAX_KEY_BYTES} bytes with no NUL, or undefined to skip the record.`,
  );
}

async function readKey(registry: SchemaRegistry, format: Format, record: IncomingRecord): Promise<unknown> {
  if (record.key === null)
    throw new UnreadableRecord('no-key', 'The record has no key, but its event declares one.');
  try {
    return (await readPart(registry, format, record, 'key'))();
  } catch (cause) {
    if (!(cause instanceof UnreadableRecord)) throw cause;
    throw new UnreadableRecord('bad-key', `The key cannot be read. ${cause.message}`, { cause });
  }
}

/** Null also for a key that is not text, which an event that is keyed by its data has no use for. */
function textOf(key: Buffer | null): string | null {
  return key && isUtf8(key) ? key.toString() : null;
}

async function readJson(schema: StandardSchema, bytes: Buffer): Promise<() => unknown> {
  if (bytes.length > MAX_BODY_BYTES)
    throw new UnreadableRecord(
      'too-large',
      `The JSON takes ${bytes.length} bytes; the limit is ${MAX_BODY_BYTES}.`,
    );
  // Confluent's JSON serializer puts a schema's id in front. JSON itself never begins with these bytes.
  const body = bytes[0] === 0 || bytes[0] === 1 ? unframe(bytes).body : bytes;
  const validate = (): Validation<unknown> | Promise<Validation<unknown>> =>
    schema['~standard'].validate(parse(body));
  const pending = validate();
  const first = valueOf(await pending);
  // A validator that answers later cannot be asked for a fresh copy in the middle of a transaction.
  if (pending instanceof Promise) return () => first;
  const unused = [first];
  return () => unused.pop() ?? valueOf(validate() as Validation<unknown>);
}

function parse(body: Buffer): unknown {
  try {
    return JSON.parse(UTF8.decode(body));
  } catch (cause) {
    throw new UnreadableRecord('corrupt', `It is not JSON in UTF-8: ${messageOf(cause)}.`, { cause });
  }
}

function valueOf(result: Validation<unknown>): unknown {
  if (!result.issues) return result.value;
  const issues = result.issues.slice(0, MAX_ISSUES).map(({ message, path = [] }) => {
    const keys = path.map((step) => String(typeof step === 'object' ? step.key : step));
    return keys.length > 0 ? `${keys.join('.')}: ${message}` : message;
  });
  throw new UnreadableRecord(
    'incompatible-schema',
    `The JSON does not pass its schema. ${issues.join('; ')}`,
  );
}
