import type { IncomingRecord } from '@quadrille/core';
import type { Offset } from './batch.ts';

/** Reading pauses at either limit. It is a few seconds of a busy system, so most sagas fit in it whole. */
const MAX_RECORDS = 50_000;
const MAX_BYTES = 64 * 1024 * 1024;

interface Log {
  readonly topic: string;
  readonly partition: number;
  /** In the order read. Those that have been taken stay until all before them have been. */
  readonly entries: { readonly offset: number; isTaken: boolean }[];
}

interface Entry<Item> {
  readonly item: Item;
  readonly offset: number;
  readonly bytes: number;
  isTaken: boolean;
}

/**
 * Records that have been read and not yet stored. They leave grouped by key, so that a saga whose
 * events lie in five topics is folded and written once, and not five times.
 */
export class Backlog<Item> {
  readonly #byKey = new Map<string | undefined, Entry<Item>[]>();
  readonly #logs = new Map<string, Log>();
  #size = 0;
  #bytes = 0;

  get size(): number {
    return this.#size;
  }

  get isFull(): boolean {
    return this.#size >= MAX_RECORDS || this.#bytes >= MAX_BYTES;
  }

  add(record: IncomingRecord, item: Item): void {
    const { offset, value } = record;
    const entry = { item, offset, bytes: value?.length ?? 0, isTaken: false };
    const key = record.key?.toString('latin1');
    if (!this.#byKey.get(key)?.push(entry)) this.#byKey.set(key, [entry]);
    this.#logOf(record).entries.push(entry);
    this.#size++;
    this.#bytes += entry.bytes;
  }

  /**
   * Takes the keys that have waited longest, each with its records in the order read. No offset
   * passes a record that stays behind, so after a crash some are read again and none is missed.
   */
  take(most: number): { items: Item[]; offsets: Offset[] } {
    const items: Item[] = [];
    for (const [key, entries] of this.#byKey) {
      if (items.length > 0 && items.length + entries.length > most) break;
      this.#byKey.delete(key);
      for (const entry of entries.splice(0, most)) {
        entry.isTaken = true;
        this.#bytes -= entry.bytes;
        items.push(entry.item);
      }
      if (entries.length > 0) this.#byKey.set(key, entries);
    }
    this.#size -= items.length;
    return { items, offsets: [...this.#logs.values()].flatMap(advance) };
  }

  #logOf({ topic, partition }: IncomingRecord): Log {
    const name = `${topic} ${partition}`;
    const log = this.#logs.get(name) ?? { topic, partition, entries: [] };
    this.#logs.set(name, log);
    return log;
  }
}

function advance({ topic, partition, entries }: Log): Offset[] {
  const waiting = entries.findIndex(({ isTaken }) => !isTaken);
  const last = entries.splice(0, waiting < 0 ? entries.length : waiting).at(-1);
  return last ? [{ topic, partition, next: last.offset + 1 }] : [];
}
