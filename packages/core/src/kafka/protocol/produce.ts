import { REQUEST_TIMEOUT_MS } from '../client/connection.ts';
import { encodedRequest, type Exchange } from '../client/kafkajs.ts';
import { Reader } from './reader.ts';
import { Writer } from './writer.ts';

const ALL_REPLICAS = -1;
/** Shorter than the client's own limit, so that slow replicas are reported as what they are. */
const REPLICATION_TIMEOUT_MS = REQUEST_TIMEOUT_MS - 2000;

export interface ProduceResponse {
  /** By partition. */
  readonly errorCodes: ReadonlyMap<number, number>;
  readonly clientSideThrottleTime: number;
}

/** Produce, version 7: one batch for each of some partitions of one topic. */
export function produceExchange(
  topic: string,
  batches: readonly { readonly partition: number; readonly batch: Buffer }[],
): Exchange<ProduceResponse> {
  let capacity = 18 + Buffer.byteLength(topic);
  for (const { batch } of batches) capacity += 8 + batch.length;
  const writer = new Writer(capacity)
    .int16(-1) // no transaction
    .int16(ALL_REPLICAS)
    .int32(REPLICATION_TIMEOUT_MS)
    .int32(1)
    .string(topic)
    .int32(batches.length);
  for (const { partition, batch } of batches) writer.int32(partition).int32(batch.length).raw(batch);
  return { request: encodedRequest('Produce', 7, writer.written()), response };
}

const response: Exchange<ProduceResponse>['response'] = {
  async decode(bytes) {
    const reader = new Reader(bytes);
    const errorCodes = new Map<number, number>();
    for (let topics = reader.int32(); topics > 0; topics--) {
      reader.string();
      for (let left = reader.int32(); left > 0; left--) {
        errorCodes.set(reader.int32(), reader.int16());
        reader.skip(24); // base offset, append time and log start
      }
    }
    return { errorCodes, clientSideThrottleTime: reader.int32() };
  },
  parse: (decoded) => Promise.resolve(decoded),
};
