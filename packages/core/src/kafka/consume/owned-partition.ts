import type { Delivery, IncomingRecord } from '../../transport/transport.ts';
import type { TopicPartition } from '../client/api.ts';
import type { Cursor } from './fetcher.ts';

/**
 * A partition that this member owns. Only its unsettled deliveries are kept, as a linked list in
 * offset order: the first is the offset to commit, and those that settle behind it cost nothing.
 */
export class OwnedPartition implements Cursor {
  readonly topic: string;
  readonly partition: number;
  readonly finished = false;
  position: number;
  committed: number;
  end = 0;
  /** What the group had for it, kept until the subscriber's watcher has been told. */
  found: { readonly committed: number | undefined } | undefined;
  readonly #onSettled: (size: number) => void;
  #first: Pending | undefined;
  #last: Pending | undefined;
  #unsettled = 0;

  constructor(
    { topic, partition }: TopicPartition,
    committed: number | undefined,
    onSettled: (size: number) => void,
  ) {
    this.topic = topic;
    this.partition = partition;
    this.position = committed ?? 0;
    this.committed = committed ?? 0;
    this.found = { committed };
    this.#onSettled = onSettled;
  }

  /** Everything before this offset is settled. */
  get settledUpTo(): number {
    return this.#first?.record.offset ?? this.position;
  }

  get lag(): number {
    return this.#unsettled + Math.max(0, this.end - this.position);
  }

  deliver(record: IncomingRecord, size: number): Delivery {
    const delivery = new Pending(record, size, this);
    delivery.previous = this.#last;
    if (this.#last) this.#last.next = delivery;
    else this.#first = delivery;
    this.#last = delivery;
    this.#unsettled++;
    this.position = record.offset + 1;
    return delivery;
  }

  restartAt(offset: number): void {
    if (offset < this.position) this.revoke();
    this.position = offset;
  }

  /** Its topic was deleted, and the group's offset with it. The old position would step over a new topic's first records. */
  startAfresh(): void {
    this.restartAt(0);
    this.found = { committed: undefined };
  }

  /** Takes back what is unsettled. Settling it later moves no offset. */
  revoke(): void {
    this.position = this.settledUpTo;
    while (this.#first) {
      this.#first.revoked = true;
      this.#unlink(this.#first);
    }
  }

  settled(delivery: Pending): void {
    if (!delivery.revoked) this.#unlink(delivery);
    this.#onSettled(delivery.size);
  }

  #unlink(delivery: Pending): void {
    const { previous, next } = delivery;
    if (previous) previous.next = next;
    else this.#first = next;
    if (next) next.previous = previous;
    else this.#last = previous;
    delivery.previous = delivery.next = undefined;
    this.#unsettled--;
  }
}

class Pending implements Delivery {
  readonly record: IncomingRecord;
  readonly size: number;
  revoked = false;
  previous: Pending | undefined;
  next: Pending | undefined;
  #owner: OwnedPartition | undefined;

  constructor(record: IncomingRecord, size: number, owner: OwnedPartition) {
    this.record = record;
    this.size = size;
    this.#owner = owner;
  }

  settle(): void {
    const owner = this.#owner;
    this.#owner = undefined;
    owner?.settled(this);
  }
}
