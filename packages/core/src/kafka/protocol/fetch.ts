import type { TopicPartition } from '../client/api.ts';
import { encodedRequest, errorForCode, type Exchange } from '../client/kafkajs.ts';
import { Reader } from './reader.ts';
import { Writer } from './writer.ts';

/** A single larger batch is still sent whole, once its partition is the first with anything to send. */
const RESPONSE_BYTES = 1024 * 1024;
const PARTITION_BYTES = 128 * 1024;
const EMPTY = Buffer.alloc(0);

export interface Fetched extends TopicPartition {
  readonly errorCode: number;
  /** The end of what may be read: records of open transactions lie beyond it. */
  readonly stableOffset: number;
  readonly aborted: readonly { readonly producerId: number; readonly firstOffset: number }[];
  readonly batches: Buffer;
}

export interface FetchResponse {
  readonly clientSideThrottleTime: number;
  readonly errorCode: number;
  readonly partitions: readonly Fetched[];
}

/**
 * Fetch, version 10, leaving the batches undecoded so that one partition's fault is its own. The
 * broker fills its response in the order given.
 */
export function fetchExchange(
  wanted: readonly (TopicPartition & { readonly position: number })[],
  waitMs: number,
): Exchange<FetchResponse> {
  const runs: { topic: string; partitions: (typeof wanted)[number][] }[] = [];
  let capacity = 33;
  for (const entry of wanted) {
    const run = runs.at(-1);
    if (run?.topic === entry.topic) run.partitions.push(entry);
    else runs.push({ topic: entry.topic, partitions: [entry] });
    capacity += 34 + entry.topic.length * 3;
  }
  const writer = new Writer(capacity)
    .int32(-1) // not a replica
    .int32(waitMs)
    .int32(1) // answer at the first byte
    .int32(RESPONSE_BYTES)
    .int8(1) // committed records only
    .int32(0) // no fetch session
    .int32(-1)
    .int32(runs.length);
  for (const { topic, partitions } of runs) {
    writer.string(topic).int32(partitions.length);
    for (const { partition, position } of partitions) {
      // The two unknowns are the leader's epoch and the log's start.
      writer.int32(partition).int32(-1).int64(position).int64(-1).int32(PARTITION_BYTES);
    }
  }
  writer.int32(0); // no topics to forget
  return { request: encodedRequest('Fetch', 10, writer.written()), response };
}

const response: Exchange<FetchResponse>['response'] = {
  async decode(bytes) {
    const reader = new Reader(bytes);
    const clientSideThrottleTime = reader.int32();
    const errorCode = reader.int16();
    reader.skip(4); // session
    const partitions: Fetched[] = [];
    for (let topics = reader.int32(); topics > 0; topics--) {
      const topic = reader.string();
      for (let left = reader.int32(); left > 0; left--) partitions.push(readPartition(reader, topic));
    }
    return { clientSideThrottleTime, errorCode, partitions };
  },
  async parse(decoded) {
    if (decoded.errorCode !== 0) throw errorForCode(decoded.errorCode);
    return decoded;
  },
};

function readPartition(reader: Reader, topic: string): Fetched {
  const partition = reader.int32();
  const errorCode = reader.int16();
  reader.skip(8); // high watermark
  const stableOffset = reader.int64();
  reader.skip(8); // log start
  const aborted = reader.array(() => ({ producerId: reader.int64(), firstOffset: reader.int64() }));
  const length = reader.int32();
  return {
    topic,
    partition,
    errorCode,
    stableOffset,
    aborted,
    batches: (length > 0 && reader.bytes(length)) || EMPTY,
  };
}
