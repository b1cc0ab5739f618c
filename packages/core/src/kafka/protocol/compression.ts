import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { Decompress } from 'fzstd';
// @ts-expect-error untyped
import snappyCodec from 'kafkajs-snappy';
// @ts-expect-error untyped
import lz4 from 'lz4js';

/** A batch is at most about 1 MiB as stored, but nothing in Kafka limits what it expands to. */
const MAX_EXPANDED_BYTES = 64 * 1024 * 1024;

const gunzip = promisify(zlib.gunzip);
const snappy: { decompress(bytes: Buffer): Promise<Buffer> } = snappyCodec();

/** Quadrille never compresses, but other producers and the broker itself may. */
export async function decompress(codec: number, bytes: Buffer): Promise<Buffer> {
  switch (codec) {
    case 1:
      return gunzip(bytes, { maxOutputLength: MAX_EXPANDED_BYTES });
    case 2:
      return snappy.decompress(bytes);
    case 3:
      requireWithinLimit(lz4.decompressBound(bytes));
      return Buffer.from(lz4.decompress(bytes));
    case 4:
      return unzstd(bytes);
    default:
      throw new Error(`compression codec ${codec} is unknown`);
  }
}

function unzstd(bytes: Buffer): Buffer {
  const chunks: Buffer[] = [];
  let size = 0;
  new Decompress((chunk) => {
    requireWithinLimit((size += chunk.length));
    chunks.push(Buffer.from(chunk));
  }).push(bytes, true);
  return Buffer.concat(chunks);
}

function requireWithinLimit(size: number): void {
  if (size > MAX_EXPANDED_BYTES) throw new RangeError(`it expands to more than ${MAX_EXPANDED_BYTES} bytes`);
}
