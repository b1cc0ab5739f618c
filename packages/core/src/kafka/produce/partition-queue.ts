import { QuadrilleError } from '../../errors.ts';
import { Code } from '../client/api.ts';
import { errorForCode } from '../client/kafkajs.ts';
import { encodeBatch } from '../protocol/encode-batch.ts';

/** Well under a broker's default limit of 1 MiB, and no more than a reader asks of one partition. */
const BATCH_BYTES = 120 * 1024;

/** Answers that are about the records, so that sending the same again cannot help. */
const REFUSALS: ReadonlyMap<number, string> = new Map([
  [Code.messageTooLarge, "it is larger than the topic's max.message.bytes"],
  [Code.recordListTooLarge, "it is larger than the topic's segment.bytes"],
  [Code.invalidRecord, 'the broker finds it invalid; a compacted topic needs a key'],
]);

export function neverAccepted(topic: string, encoded: Buffer, reason: string): QuadrilleError {
  return new QuadrilleError(
    'INVALID_EVENT',
    `Kafka will never accept a record of ${encoded.length} bytes for the topic ${JSON.stringify(topic)}: ${reason}.`,
  );
}

/** One call of `send`. */
export interface Sender {
  resolve(): void;
  reject(error: unknown): void;
}

/** The records waiting for one partition, taken in order, a batch at a time. */
export class PartitionQueue {
  readonly topic: string;
  readonly partition: number;
  #entries: { readonly encoded: Buffer; readonly sender: Sender }[] = [];
  #inFlight = 0;
  #maxRecords = Infinity;

  constructor(topic: string, partition: number) {
    this.topic = topic;
    this.partition = partition;
  }

  get isEmpty(): boolean {
    return this.#entries.length === 0;
  }

  add(encoded: Buffer, sender: Sender): void {
    this.#entries.push({ encoded, sender });
  }

  nextBatch(): Buffer {
    const records: Buffer[] = [];
    let bytes = 0;
    for (const { encoded } of this.#entries) {
      bytes += encoded.length;
      if (records.length > 0 && (bytes > BATCH_BYTES || records.length >= this.#maxRecords)) break;
      records.push(encoded);
    }
    this.#inFlight = records.length;
    return encodeBatch(records, Date.now());
  }

  /** Takes the broker's answer to the last batch. Gives an error if the batch is still to be written. */
  answered(code: number): Error | undefined {
    const refusal = REFUSALS.get(code);
    if (code === Code.none) this.#entries.splice(0, this.#inFlight);
    else if (refusal === undefined) return errorForCode(code);
    // The broker refuses a batch as a whole. Halving finds the topic's limit, or the one bad record.
    else if (this.#inFlight > 1) this.#maxRecords = Math.ceil(this.#inFlight / 2);
    else this.#refuseFirst(refusal);
    return undefined;
  }

  #refuseFirst(reason: string): void {
    const [first] = this.#entries;
    first?.sender.reject(neverAccepted(this.topic, first.encoded, reason));
    // Its sender's later records must not overtake it.
    this.#entries = this.#entries.filter(({ sender }) => sender !== first?.sender);
    this.#maxRecords = Infinity;
  }
}
