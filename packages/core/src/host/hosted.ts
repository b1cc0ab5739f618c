import type { Ending, Origin } from '../declare/origin.ts';
import { Unavailable } from '../errors.ts';
import type { Health, RunningParticipant } from '../runtime/running.ts';

/** A participant as its routes see it. They exist before it has started, so that the port can answer. */
export class Hosted<Tx> {
  readonly #stopping = new AbortController();
  readonly #waits = new Set<AbortController>();
  #starting: Promise<unknown> | undefined;
  #running: RunningParticipant<Tx> | undefined;

  readonly sagas: RunningParticipant<Tx> = {
    transaction: async (work) => this.#started().transaction(work),
    grouped: <Item, Result>(
      work: (
        tx: Tx,
        items: readonly Item[],
        traceparents: readonly (string | undefined)[],
      ) => Promise<readonly Result[]>,
    ) => {
      let run: ((item: Item) => Promise<Result>) | undefined;
      return async (item: Item) => (run ??= this.#started().grouped(work))(item);
    },
    begin: async (...args) => this.#started().begin(...args),
    beginMany: async (...args) => this.#started().beginMany(...args),
    cancel: async (...args) => this.#started().cancel(...args),
    statusOf: async (...args) => this.#started().statusOf(...args),
    resolve: async (...args) => this.#started().resolve(...args),
    answer: async (...args) => this.#started().answer(...args),
    publish: async (...args) => this.#started().publish(...args),
    waitForEnding: (...args) => this.#waitForEnding(...args),
    health: () => this.#health(),
    stop: async () => {
      this.beginStopping();
      await this.#starting?.catch(() => undefined);
      await this.#running?.stop();
    },
  };

  /** Resolves once it has started, or has been stopped while it waited. */
  async start(start: (signal: AbortSignal) => Promise<RunningParticipant<Tx>>): Promise<void> {
    this.#starting = start(this.#stopping.signal).then((running) => (this.#running = running));
    await this.#starting.catch((error: unknown) => {
      if (!this.#stopping.signal.aborted) throw error;
    });
  }

  /** Turns readiness off, and lets requests that wait for an ending answer now. */
  beginStopping(): void {
    this.#stopping.abort();
    for (const wait of this.#waits) wait.abort();
  }

  #started(): RunningParticipant<Tx> {
    if (this.#running) return this.#running;
    throw new Unavailable('The service is still waiting for its database.');
  }

  #health(): Health {
    if (this.#stopping.signal.aborted) return { ready: false, problems: ['The service is stopping.'] };
    return this.#running?.health() ?? { ready: false, problems: ['Starting: waiting for the database.'] };
  }

  // Not `AbortSignal.any`: on Node 20 a long-lived signal remembers every signal made from it.
  async #waitForEnding(
    origin: Origin<unknown, string>,
    sagaId: string,
    signal?: AbortSignal,
  ): Promise<Ending | undefined> {
    const wait = new AbortController();
    const abort = (): void => wait.abort();
    if (signal?.aborted || this.#stopping.signal.aborted) abort();
    signal?.addEventListener('abort', abort);
    this.#waits.add(wait);
    try {
      return await this.#started().waitForEnding(origin, sagaId, wait.signal);
    } finally {
      this.#waits.delete(wait);
      signal?.removeEventListener('abort', abort);
    }
  }
}
