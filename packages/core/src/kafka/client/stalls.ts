import type { Logger } from 'pino';

const REPEAT_MS = 30_000;

/** What keeps records from flowing, by source. An outage is logged as it begins, twice a minute, and as it ends. */
export class Stalls {
  readonly #log: Logger;
  readonly #current = new Map<unknown, string>();
  #loggedAt = -Infinity;
  #owesRecovery = false;

  constructor(log: Logger) {
    this.#log = log;
  }

  /** The oldest few, without repeats, or undefined when all is well. */
  summary(): string | undefined {
    if (this.#current.size === 0) return undefined;
    return [...new Set(this.#current.values())].slice(0, 3).join('; ');
  }

  report(source: unknown, problem: string): void {
    this.#current.set(source, problem);
    if (performance.now() - this.#loggedAt < REPEAT_MS) return;
    this.#loggedAt = performance.now();
    this.#owesRecovery = true;
    this.#log.warn({ problem: this.summary() }, 'Records are not flowing from Kafka; retrying');
  }

  clear(source: unknown): void {
    if (!this.#current.delete(source) || this.#current.size > 0 || !this.#owesRecovery) return;
    this.#owesRecovery = false;
    this.#log.info('Records are flowing from Kafka again');
  }

  /** Drops a source that no longer matters, without calling that a recovery. */
  forget(source: unknown): void {
    this.#current.delete(source);
  }
}
