import type { IncomingRecord } from '../transport/transport.ts';
import { type SchemaId, UnreadableRecord } from './codec.ts';

// Confluent's framing: a zero byte, then the schema's id as a big-endian signed 32-bit integer.
const HEADER_BYTES = 5;
// Its other form: a one, then the schema's GUID.
const GUID_HEADER_BYTES = 17;

export function frame(id: number, body: Buffer): Buffer {
  const value = Buffer.allocUnsafe(HEADER_BYTES + body.length);
  value[0] = 0;
  value.writeInt32BE(id, 1);
  body.copy(value, HEADER_BYTES);
  return value;
}

/** A record's value or key with its schema's id in front, also where the serializer put that in a header. */
export function framed(
  record: Pick<IncomingRecord, 'key' | 'value' | 'headers'>,
  part: 'key' | 'value' = 'value',
): Buffer | null {
  const [id, bytes] = [
    record.headers[part === 'key' ? '__key_schema_id' : '__value_schema_id'],
    record[part],
  ];
  return id && bytes ? Buffer.concat([id, bytes]) : bytes;
}

/** Throws `UnreadableRecord`. The body shares the value's memory. */
export function unframe(value: Buffer | null): { id: SchemaId; body: Buffer } {
  if (!value?.length) throw new UnreadableRecord('no-value', 'The record has no value.');
  if (value[0] === 1 && value.length >= GUID_HEADER_BYTES) {
    const guid = value
      .toString('hex', 1, GUID_HEADER_BYTES)
      .replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
    return { id: guid, body: value.subarray(GUID_HEADER_BYTES) };
  }
  const id = value.length >= HEADER_BYTES && value[0] === 0 ? value.readInt32BE(1) : -1;
  if (id < 0) {
    throw new UnreadableRecord(
      'not-avro',
      "The value does not begin with a zero byte and a schema id. Write it with Confluent's Avro serializer.",
    );
  }
  return { id, body: value.subarray(HEADER_BYTES) };
}
