import { DatabaseUnavailable } from '../database/errors.ts';
import { recordsOf } from '../engine/records.ts';
import type { Setup } from '../engine/setup.ts';
import { holdsBack } from '../engine/unit/standing.ts';
import type { OutboxRow } from '../store/outbox.ts';
import { removePublished, takePending } from '../store/outbox-pending.ts';
import type { Transport } from '../transport/transport.ts';
import type { Loop } from '../timing.ts';
import type { Troubles } from '../telemetry/troubles.ts';

/** Past this the table is the queue, so that memory stays bounded while Kafka is slow. */
const MAX_BYTES_IN_FLIGHT = 8 * 1024 * 1024;
const ROW_OVERHEAD_BYTES = 1000;
const REMOVE_AFTER_MS = 1000;
const TURN_TAKEN_MS = 100;

/** Moves one event's outbox rows to its topic. Each has its own, so that a failing topic delays only itself. */
export class TopicRelay<Tx> {
  readonly #setup: Setup<Tx>;
  readonly #transport: Transport;
  readonly #troubles: Troubles;
  readonly #event: string;
  readonly #topic: string;
  readonly #draining: Loop;
  readonly #removing: Loop;
  readonly #sending = new Set<Promise<void>>();
  #sentIds: string[] = [];
  #bytesInFlight = 0;
  #failures = 0;

  constructor(setup: Setup<Tx>, transport: Transport, troubles: Troubles, event: string, topic: string) {
    this.#setup = setup;
    this.#draining = setup.timers.loop(() => this.#undertake(() => this.#drain()));
    this.#removing = setup.timers.loop(() => this.#removeSent());
    this.#transport = transport;
    this.#troubles = troubles;
    this.#event = event;
    this.#topic = topic;
  }

  /** Publishes committed rows without reading them back. Whatever goes wrong, they are still in the table. */
  sendFromMemory(rows: readonly OutboxRow[]): void {
    if (this.#failures > 0 || this.#bytesInFlight > MAX_BYTES_IN_FLIGHT) return;
    const bytes = rows.reduce((sum, row) => sum + row.body.length + ROW_OVERHEAD_BYTES, 0);
    this.#bytesInFlight += bytes;
    const sending = this.#undertake(() => this.#send(rows))
      .then(
        () => {
          for (const row of rows) this.#sentIds.push(row.id);
          this.#removing.wake(REMOVE_AFTER_MS);
        },
        (error: unknown) => this.#draining.wake(this.#fail(error)),
      )
      .finally(() => {
        this.#bytesInFlight -= bytes;
        this.#sending.delete(sending);
      });
    this.#sending.add(sending);
  }

  /** Says that the table may have rows. A topic that is failing keeps to its own pace. */
  wake(milliseconds = 0): void {
    if (this.#failures === 0) this.#draining.wake(milliseconds);
  }

  async stop(): Promise<void> {
    await Promise.all([this.#draining.stop(), this.#removing.stop(), ...this.#sending]);
    await this.#removeSent();
    if (this.#failures === 0) await this.#drain();
  }

  #undertake<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#setup.undertake({ kind: 'relay', event: this.#event }, work);
  }

  async #send(rows: readonly OutboxRow[]): Promise<void> {
    await this.#transport.send(this.#topic, await recordsOf(this.#setup, this.#topic, rows));
  }

  async #drain(): Promise<number> {
    const { database, definition, schemas } = this.#setup;
    try {
      const rows = await database.transaction(async (session) => {
        if (await holdsBack(this.#setup, session, this.#event)) return undefined;
        const taken = await takePending(session, definition.name, this.#event);
        if (!taken?.length) return taken;
        await schemas.load(
          session,
          taken.flatMap((row) => row.schema ?? []),
        );
        // It counts only with the commit. A database that cannot delete must not have them sent over and over.
        await removePublished(
          session,
          definition.name,
          this.#event,
          taken.map((row) => row.id),
        );
        await this.#send(taken);
        return taken;
      });
      this.#failures = 0;
      this.#troubles.end(`publishing to ${this.#topic}`);
      if (!rows) return TURN_TAKEN_MS;
      return rows.length > 100 ? 0 : Infinity;
    } catch (error) {
      return this.#fail(error);
    }
  }

  #fail(error: unknown): number {
    if (!(error instanceof DatabaseUnavailable)) this.#troubles.begin(`publishing to ${this.#topic}`, error);
    return this.#setup.timers.backoffMs(++this.#failures, 3000);
  }

  async #removeSent(): Promise<number> {
    const { database, definition } = this.#setup;
    const ids = this.#sentIds;
    this.#sentIds = [];
    // A row that is left behind is sent again, which receivers ignore.
    if (ids.length > 0) await removePublished(database, definition.name, this.#event, ids).catch(() => {});
    return Infinity;
  }
}
