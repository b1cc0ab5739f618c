import type { IncomingRecord } from '../../transport/transport.ts';
import type { TopicPartition } from '../client/api.ts';
import { Reader } from './reader.ts';

export interface BatchHeader {
  readonly baseOffset: number;
  readonly baseTimestamp: number;
  /** Set when the topic stamps records as they arrive, which overrides the producer's time. */
  readonly appendedAt: number | undefined;
  readonly count: number;
}

/** Records with the encoded size of each, by which buffers are bounded. */
export interface SizedRecords {
  readonly records: IncomingRecord[];
  readonly sizes: number[];
}

const EMPTY = Buffer.alloc(0);
const REMEMBERED_NAMES = 32;

/** The header name last seen in each place. Records tend to repeat them, which spares a string each. */
const lastNames: string[] = [];

/** Decodes a batch's uncompressed records, leaving out those before `from`. */
export function decodeRecords(
  body: Buffer,
  { baseOffset, baseTimestamp, appendedAt, count }: BatchHeader,
  { topic, partition }: TopicPartition,
  from: number,
): SizedRecords {
  const decoded: SizedRecords = { records: [], sizes: [] };
  const batch = new Reader(body);
  for (let left = count; left > 0; left--) {
    const size = batch.varint();
    const start = batch.skip(size);
    // A copy, or one record that is long in hand would keep its whole response in memory.
    const reader = new Reader(Buffer.allocUnsafe(size), 1);
    body.copy(reader.buffer, 0, start, start + size);
    const createdAt = baseTimestamp + reader.varint();
    const offset = baseOffset + reader.varint();
    if (offset < from) continue;
    const key = reader.bytes(reader.varint());
    const value = reader.bytes(reader.varint());
    const headers = readHeaders(reader);
    decoded.records.push({
      topic,
      partition,
      offset,
      timestamp: appendedAt ?? createdAt,
      key,
      value,
      headers,
    });
    decoded.sizes.push(size);
  }
  if (batch.remaining > 0) throw new RangeError(`${batch.remaining} bytes follow its last record`);
  return decoded;
}

function readHeaders(reader: Reader): Record<string, Buffer> {
  const headers: Record<string, Buffer> = {};
  for (let place = 0, count = reader.varint(); place < count; place++) {
    const name = readName(reader, place);
    const value = reader.bytes(reader.varint()) ?? EMPTY;
    if (name !== '__proto__') headers[name] = value;
    else Object.defineProperty(headers, name, { value, enumerable: true, configurable: true });
  }
  return headers;
}

function readName(reader: Reader, place: number): string {
  const length = reader.varint();
  const start = reader.skip(length);
  const last = lastNames[place];
  if (last?.length === length && spells(reader.buffer, start, last)) return last;
  const name = reader.buffer.toString('utf8', start, start + length);
  if (place < REMEMBERED_NAMES) lastNames[place] = name;
  return name;
}

function spells(buffer: Buffer, start: number, ascii: string): boolean {
  for (let index = 0; index < ascii.length; index++) {
    const unit = ascii.charCodeAt(index);
    if (unit >= 0x80 || buffer[start + index] !== unit) return false;
  }
  return true;
}
