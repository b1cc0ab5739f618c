import type { IncomingRecord } from '@quadrille/core';
import { messageOf } from '@quadrille/core/internal/text';
import type { Bytes, RawRecord } from '../api/repair-shapes.ts';
import type { Context } from '../context.ts';
import type { DeadLetterNote } from '../repair/wire.ts';
import { loadCatalog } from '../tracker/catalog.ts';

type Place = NonNullable<DeadLetterNote['record']>;

const TIMEOUT_MS = 3000;
const MAX_VALUE_BYTES = 16 * 1024;
const MAX_HEADER_BYTES = 1024;
const MAX_HEADERS = 100;
const CREDENTIAL = /authorization|cookie|password|secret|token|api[-_]?key/i;

/** A dead letter's record as it is in Kafka. Failing that, the first bytes that its note has. */
export async function rawRecordOf(context: Context, place: Place): Promise<RawRecord> {
  const { excerpt, ...where } = place;
  const found = await fetchRecord(context, place).catch(
    (error: unknown) => `It could not be read from Kafka: ${messageOf(error)}`,
  );
  if (typeof found === 'string')
    return { ...where, value: shown(Buffer.from(excerpt, 'base64'), place.bytes), problem: found };
  const some = (bytes: Buffer, most: number): Bytes => shown(bytes.subarray(0, most), bytes.length);
  return {
    ...where,
    key: found.key && some(found.key, MAX_HEADER_BYTES),
    headers: Object.entries(found.headers)
      .slice(0, MAX_HEADERS)
      .map(([name, value]) => ({
        name,
        value: CREDENTIAL.test(name) ? null : some(value, MAX_HEADER_BYTES),
      })),
    value: found.value && some(found.value, MAX_VALUE_BYTES),
  };
}

/** Returns the record, or why there is none. */
async function fetchRecord(
  { database, transport }: Context,
  { topic, partition, offset, excerpt }: Place,
): Promise<IncomingRecord | string> {
  const { topology } = await loadCatalog(database);
  if (!topology.eventOfTopic.has(topic)) return 'No participant has announced its topic.';
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  for await (const [first] of transport.read({ topics: [topic], partition, from: () => offset, signal })) {
    // A topic that was made anew has another record at that offset.
    if (first?.offset === offset && (first.value ?? Buffer.alloc(0)).indexOf(excerpt, 0, 'base64') === 0)
      return first;
    break;
  }
  return signal.aborted ? 'Kafka did not answer.' : 'Kafka no longer has it.';
}

/** As text if it is UTF-8 with no control characters but white space, and otherwise in hexadecimal. */
function shown(bytes: Buffer, length: number): Bytes {
  const truncated = bytes.length < length;
  try {
    // `stream` allows for a character that the cut has split.
    const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes, {
      stream: truncated,
    });
    if (!/[^\P{Cc}\t\n\r]/u.test(text)) return { encoding: 'text', content: text, truncated };
  } catch {
    // It is not UTF-8.
  }
  return { encoding: 'hex', content: bytes.toString('hex'), truncated };
}
