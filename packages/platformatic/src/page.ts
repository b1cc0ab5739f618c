import { type fetchV13, IS_CONTROL, IS_TRANSACTIONAL, type RecordsBatch } from '@platformatic/kafka';
import type { IncomingRecord } from '@quadrille/core';
import type { kafkaParts as parts } from '@quadrille/core/internal/cluster';

const HAS_APPEND_TIME = 0x08;
const EMPTY = Buffer.alloc(0);

/** The committed records of one partition's answer, from the cursor's position on. */
export function pageOf<Place extends parts.Cursor>(
  cursor: Place,
  fetched: fetchV13.FetchResponsePartition,
): parts.CursorPage<Place> {
  const { topic, partition, position } = cursor;
  const page: parts.CursorPage<Place> = { cursor, records: [], sizes: [], next: position, bytes: 0 };
  const isAborted = abortedBatches(fetched);
  for (const batch of fetched.records ?? []) {
    const firstOffset = Number(batch.firstOffset);
    page.next = Math.max(page.next, firstOffset + batch.lastOffsetDelta + 1);
    if (isAborted(batch) || batch.attributes & IS_CONTROL) continue;
    for (const { offsetDelta, timestampDelta, key, value, headers, length } of batch.records) {
      const offset = firstOffset + offsetDelta;
      if (offset < position) continue;
      const time =
        batch.attributes & HAS_APPEND_TIME ? batch.maxTimestamp : batch.firstTimestamp + timestampDelta;
      page.records.push({
        topic,
        partition,
        offset,
        timestamp: Number(time),
        key,
        value,
        headers: named(headers),
      });
      page.sizes.push(length);
    }
  }
  return page;
}

function named(pairs: readonly [Buffer | null, Buffer | null][]): IncomingRecord['headers'] {
  const headers: Record<string, Buffer> = {};
  for (const [nameBytes, bytes] of pairs) {
    const [name, value] = [nameBytes?.toString() ?? '', bytes ?? EMPTY];
    if (name !== '__proto__') headers[name] = value;
    else Object.defineProperty(headers, name, { value, enumerable: true, configurable: true });
  }
  return headers;
}

/** The library's own filter lets through all but a producer's last aborted transaction in an answer. */
function abortedBatches({
  abortedTransactions,
}: fetchV13.FetchResponsePartition): (batch: RecordsBatch) => boolean {
  const ahead = (abortedTransactions ?? []).toSorted((a, b) => Number(b.firstOffset - a.firstOffset));
  const aborting = new Set<bigint>();
  return ({ attributes, producerId, firstOffset, lastOffsetDelta, records }) => {
    if (!(attributes & IS_TRANSACTIONAL)) return false;
    const last = firstOffset + BigInt(lastOffsetDelta);
    for (let next = ahead.at(-1); next && next.firstOffset <= last; next = ahead.at(-1)) {
      aborting.add(next.producerId);
      ahead.pop();
    }
    if (attributes & IS_CONTROL && records[0]?.key?.readInt16BE(2) === 0) aborting.delete(producerId);
    return aborting.has(producerId);
  };
}
