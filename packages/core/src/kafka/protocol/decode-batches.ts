import { messageOf } from '../../errors.ts';
import { nameOf, type TopicPartition } from '../client/api.ts';
import { decompress } from './compression.ts';
import { crc32c } from './crc32c.ts';
import { type BatchHeader, decodeRecords, type SizedRecords } from './decode-records.ts';
import type { Fetched } from './fetch.ts';
import { Reader } from './reader.ts';

const LENGTH_END = 12;
const Attribute = { codec: 0x07, appendTime: 0x08, transactional: 0x10, control: 0x20 };

export class UnreadableBatch extends Error {
  override readonly name: string = 'UnreadableBatch';
}

/** What one fetch brought of one partition. */
export interface Page extends SizedRecords {
  /** Where to fetch next. Compaction, transaction markers and aborted records put it past the last record. */
  next: number;
  bytes: number;
}

interface Batch extends BatchHeader {
  readonly attributes: number;
  readonly nextOffset: number;
  readonly producerId: number;
  readonly body: Buffer;
}

/**
 * Decodes committed records from offset `from`, until about `maxBytes` of them. It stops short of a
 * batch that cannot be read, and throws if that is the first: such a batch is never stepped over.
 */
export async function decodeBatches(fetched: Fetched, from: number, maxBytes: number): Promise<Page> {
  const page: Page = { records: [], sizes: [], next: from, bytes: 0 };
  const isAborted = abortedBatches(fetched);
  const reader = new Reader(fetched.batches);
  while (reader.remaining >= LENGTH_END && page.bytes < maxBytes) {
    try {
      const baseOffset = reader.int64();
      const length = reader.int32();
      // The broker cuts the response at its size limit, wherever that falls.
      if (length > reader.remaining) break;
      const batch = readBatch(baseOffset, reader.buffer.subarray(reader.skip(length), reader.position));
      if (!isAborted(batch) && !(batch.attributes & Attribute.control) && batch.count > 0) {
        const codec = batch.attributes & Attribute.codec;
        const body = codec === 0 ? batch.body : await decompress(codec, batch.body);
        const { records, sizes } = decodeRecords(body, batch, fetched, from);
        for (const record of records) page.records.push(record);
        for (const size of sizes) page.sizes.push(size);
        page.bytes += body.length;
      }
      page.next = Math.max(page.next, batch.nextOffset);
    } catch (cause) {
      if (page.next > from) break;
      throw unreadable(fetched, from, cause);
    }
  }
  return page;
}

function readBatch(baseOffset: number, bytes: Buffer): Batch {
  const format = bytes.readInt8(4);
  if (format !== 2)
    throw new Error(`it has message format ${format}, and only 2 (Kafka 0.11 and later) is read`);
  const reader = new Reader(bytes, 5);
  if (reader.int32() !== crc32c(bytes.subarray(reader.position))) throw new Error('its checksum is wrong');
  const attributes = reader.int16();
  const nextOffset = baseOffset + reader.int32() + 1;
  const baseTimestamp = reader.int64();
  const maxTimestamp = reader.int64();
  const producerId = reader.int64();
  reader.skip(6); // producer epoch and base sequence
  const count = reader.int32();
  const appendedAt = attributes & Attribute.appendTime ? maxTimestamp : undefined;
  const body = bytes.subarray(reader.position);
  return { baseOffset, nextOffset, baseTimestamp, appendedAt, attributes, producerId, count, body };
}

/** The broker sends aborted records too, with where each such transaction began. Its marker ends it. */
function abortedBatches({ aborted }: Fetched): (batch: Batch) => boolean {
  const ahead = aborted.toSorted((a, b) => b.firstOffset - a.firstOffset);
  const aborting = new Set<number>();
  return ({ attributes, producerId, nextOffset, count, body }) => {
    if (!(attributes & Attribute.transactional)) return false;
    for (let next = ahead.at(-1); next && next.firstOffset < nextOffset; next = ahead.at(-1)) {
      aborting.add(next.producerId);
      ahead.pop();
    }
    if (attributes & Attribute.control && count > 0 && isAbortMarker(body)) aborting.delete(producerId);
    return aborting.has(producerId);
  };
}

function isAbortMarker(body: Buffer): boolean {
  const reader = new Reader(body);
  // Length, attributes, time, offset and the key's length; the key is a version and a type.
  for (let field = 0; field < 5; field++) reader.varint();
  reader.int16();
  return reader.int16() === 0;
}

function unreadable(partition: TopicPartition, offset: number, cause: unknown): UnreadableBatch {
  return new UnreadableBatch(
    `The batch at offset ${offset} of ${nameOf(partition)} cannot be read: ${messageOf(cause)}. ` +
      'That partition waits there. To give the batch up, stop the group and move its offset past it',
    { cause },
  );
}
