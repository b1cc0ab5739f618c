import { UnreadableRecord } from './codec.ts';

// Confluent's framing: a zero byte, then the schema's id as a big-endian signed 32-bit integer.
const HEADER_BYTES = 5;

export function frame(id: number, body: Buffer): Buffer {
  const value = Buffer.allocUnsafe(HEADER_BYTES + body.length);
  value[0] = 0;
  value.writeInt32BE(id, 1);
  body.copy(value, HEADER_BYTES);
  return value;
}

/** Throws `UnreadableRecord`. The body shares the value's memory. */
export function unframe(value: Buffer | null): { id: number; body: Buffer } {
  if (!value?.length) throw new UnreadableRecord('no-value', 'The record has no value.');
  const id = value.length >= HEADER_BYTES && value[0] === 0 ? value.readInt32BE(1) : -1;
  if (id < 0) {
    throw new UnreadableRecord(
      'not-avro',
      "The value does not begin with a zero byte and a schema id. Write it with Confluent's Avro serializer.",
    );
  }
  return { id, body: value.subarray(HEADER_BYTES) };
}
