import type { OutgoingRecord } from '../../transport/transport.ts';
import { crc32c } from './crc32c.ts';
import { varintSize, Writer } from './writer.ts';

const BATCH_HEADER_BYTES = 61;
const LENGTH_AT = 8;
const CRC_AT = 17;
/** The most that a record's length and its place in the batch can add. */
const RECORD_PREFIX_BYTES = 12;

/** A record's key, value and headers, encoded: all of it that does not depend on its batch. */
export function encodeRecord({ key, value, headers }: OutgoingRecord): Buffer {
  const names = Object.keys(headers);
  let capacity = capacityFor(key) + capacityFor(value) + 5;
  for (const name of names) capacity += capacityFor(name) + capacityFor(headers[name] ?? null);
  const writer = capacity <= scratch.buffer.length ? scratch : new Writer(capacity);
  writer.position = 0;
  writeField(writer, key);
  writeField(writer, value);
  writer.varint(names.length);
  for (const name of names) {
    writeField(writer, name);
    writeField(writer, headers[name] ?? null);
  }
  return Buffer.from(writer.written());
}

/** An uncompressed batch of format 2, from no producer in particular: neither idempotent nor transactional. */
export function encodeBatch(records: readonly Buffer[], timestamp: number): Buffer {
  let capacity = BATCH_HEADER_BYTES;
  for (const record of records) capacity += record.length + RECORD_PREFIX_BYTES;
  const writer = new Writer(capacity)
    .int64(0) // base offset
    .int32(0) // length, set below
    .int32(0) // leader epoch
    .int8(2) // format
    .int32(0) // checksum, set below
    .int16(0) // attributes
    .int32(records.length - 1)
    .int64(timestamp)
    .int64(timestamp)
    .int64(-1) // producer id
    .int16(0) // producer epoch
    .int32(0) // base sequence
    .int32(records.length);
  records.forEach((record, index) => {
    // Length, attributes, time since the batch's, and offset within it.
    writer
      .varint(2 + varintSize(index) + record.length)
      .int8(0)
      .varint(0)
      .varint(index)
      .raw(record);
  });
  const batch = writer.written();
  batch.writeInt32BE(batch.length - LENGTH_AT - 4, LENGTH_AT);
  batch.writeInt32BE(crc32c(batch.subarray(CRC_AT + 4)), CRC_AT);
  return batch;
}

const scratch = new Writer(64 * 1024);

/** UTF-8 takes at most three bytes for each UTF-16 unit. */
function capacityFor(field: string | Buffer | null): number {
  return 5 + (typeof field === 'string' ? field.length * 3 : (field?.length ?? 0));
}

function writeField(writer: Writer, field: string | Buffer | null): void {
  if (field === null) writer.varint(-1);
  else if (typeof field !== 'string') writer.varint(field.length).raw(field);
  else if (!writeAscii(writer, field)) writer.varint(Buffer.byteLength(field)).raw(field);
}

/** Headers are short and nearly always ASCII, and a loop beats two calls into Node for each. */
function writeAscii(writer: Writer, text: string): boolean {
  const start = writer.position;
  const { buffer } = writer.varint(text.length);
  let position = writer.position;
  let seen = 0;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    seen |= unit;
    buffer[position++] = unit;
  }
  writer.position = seen < 0x80 ? position : start;
  return seen < 0x80;
}
