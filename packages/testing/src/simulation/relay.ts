import {
  type Engine,
  type OutboxRow,
  pendingEvents,
  recordsOf,
  removePublished,
  takePending,
  type Transport,
} from '@quadrille/core/internal';
import type { Saboteur } from './saboteur.ts';

const SWEEP_EVERY_MS = 1000;

/** A participant's outbox relay, which moves only when it is told to. */
export class Relay {
  /** When to look in the table for rows that a crash left behind. */
  sweepAt: number = Infinity;
  readonly #setup: Engine<unknown>['setup'];
  readonly #transport: Transport;
  readonly #saboteur: Saboteur;
  #inMemory: OutboxRow[] = [];
  readonly #inTable = new Set<string>();

  constructor({ setup }: Engine<unknown>, transport: Transport, saboteur: Saboteur) {
    this.#setup = setup;
    this.#transport = transport;
    this.#saboteur = saboteur;
  }

  /** The events of which it has some to publish. */
  get events(): string[] {
    return [...new Set([...this.#inMemory.map((row) => row.event), ...this.#inTable])];
  }

  accept(rows: readonly OutboxRow[]): void {
    for (const row of rows) {
      if (row.solitary) this.#inMemory.push(row);
      else this.#inTable.add(row.event);
    }
  }

  forget(): void {
    this.#inMemory = [];
    this.#inTable.clear();
    this.sweepAt = this.#setup.now();
  }

  async sweep(): Promise<void> {
    const { database, definition, now } = this.#setup;
    const pending = await pendingEvents(database, definition.name);
    for (const { event } of pending) this.#inTable.add(event);
    this.sweepAt = pending.length > 0 ? now() + SWEEP_EVERY_MS : Infinity;
  }

  /** `onSent` is told of the rows that went out, even if the process then dies. */
  async publish(event: string, onSent: (rows: readonly OutboxRow[]) => void): Promise<void> {
    const { database, definition } = this.#setup;
    const remembered = this.#inMemory.filter((row) => row.event === event);
    this.#inMemory = this.#inMemory.filter((row) => row.event !== event);
    if (remembered.length === 0) this.#inTable.delete(event);
    const rows = remembered.length > 0 ? remembered : await takePending(database, definition.name, event);
    if (!rows?.length) return;
    await this.#transport.send(event, await recordsOf(this.#setup, event, rows));
    onSent(rows);
    this.#saboteur.maybeCrash(definition.name, 'crash-after-publish');
    const ids = rows.map((row) => row.id);
    await removePublished(database, definition.name, event, ids);
  }
}
