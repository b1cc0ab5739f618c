import type { Database } from '../database/database.ts';
import { DatabaseUnavailable, DISK_FULL, sqlStateOf } from '../database/errors.ts';
import { probeWrite } from '../store/probe.ts';
import type { Loop, Timers } from '../timing.ts';
import type { Troubles } from '../telemetry/troubles.ts';

const EVERY_MS = 5000;
const WHILE_UNWELL_MS = 2000;
/** A full disk still takes writes that fit into pages which it has, so it must pass a larger test. */
const PROBE_BYTES = { usual: 1, afterFullDisk: 1024 * 1024 };

/** Knows whether Postgres can take a write, which is what tells an outage from a mistake. */
export class DatabaseWatch<Tx> {
  /** The same database, with an eye on its errors. */
  readonly database: Database<Tx>;
  readonly #troubles: Troubles;
  readonly #timers: Timers;
  #running: Promise<boolean> = Promise.resolve(true);
  #next: Promise<boolean> | undefined;
  /** Since the last look, and before it. */
  #isFull = false;
  #wasFull = false;

  constructor(database: Database<Tx>, troubles: Troubles, timers: Timers) {
    const notice = (error: unknown): never => {
      if (error instanceof DatabaseUnavailable && sqlStateOf(error) === DISK_FULL) {
        this.#isFull = true;
        troubles.begin('disk', error);
      }
      throw error;
    };
    this.#troubles = troubles;
    this.#timers = timers;
    this.database = {
      isOpaque: database.isOpaque,
      query: <Row>(sql: string, parameters?: unknown[]) => database.query<Row>(sql, parameters).catch(notice),
      transaction: (work, limits) => database.transaction(work, limits).catch(notice),
      join: (tx) => database.join(tx),
      close: () => database.close(),
    };
  }

  /** Keeps readiness true to the facts while there is no work to find them out. */
  keepLooking(): Loop {
    const loop = this.#timers.loop(() => this.#look());
    loop.wake(EVERY_MS);
    return loop;
  }

  /** Answers from a write that begins after the question. Those who ask meanwhile share it. */
  canWrite(): Promise<boolean> {
    return (this.#next ??= this.#running.then(() => {
      this.#next = undefined;
      return (this.#running = this.#probe('database writes', PROBE_BYTES.usual));
    }));
  }

  async untilWritable(stopping: AbortSignal): Promise<void> {
    for (let failures = 0; !stopping.aborted; failures++) {
      await this.#timers.pause(this.#timers.backoffMs(failures, 2000), stopping);
      if (await this.canWrite()) return;
    }
  }

  async #look(): Promise<number> {
    const isWritable = await this.canWrite();
    // Work that failed for want of space is tried again in the meantime, and says so if it still does.
    const mayHaveRoom = this.#wasFull && !this.#isFull;
    this.#wasFull ||= this.#isFull;
    this.#isFull = false;
    if (mayHaveRoom) this.#wasFull = !(await this.#probe('disk', PROBE_BYTES.afterFullDisk));
    return isWritable && !this.#wasFull ? EVERY_MS : WHILE_UNWELL_MS;
  }

  async #probe(part: string, bytes: number): Promise<boolean> {
    try {
      await probeWrite(this.database, bytes);
      this.#troubles.end(part);
      return true;
    } catch (error) {
      this.#troubles.begin(part, error);
      return false;
    }
  }
}
