import type { Logger } from 'pino';
import { messageOf } from '../errors.ts';

/** What is wrong right now, by part. Each trouble is logged as it begins and ends, not at every try. */
export class Troubles {
  readonly #log: Logger;
  readonly #current = new Map<string, string>();

  constructor(log: Logger) {
    this.#log = log;
  }

  begin(part: string, error: unknown, level: 'warn' | 'info' = 'warn'): void {
    if (!this.#current.has(part)) this.#log[level]({ part, err: error }, 'waiting for a dependency');
    this.#current.set(part, `${part}: ${messageOf(error)}`);
  }

  end(part: string): void {
    if (this.#current.size > 0 && this.#current.delete(part)) this.#log.info({ part }, 'recovered');
  }

  list(): string[] {
    return [...this.#current.values()];
  }
}
