import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@quadrille/core/internal/text';
import type { Logger } from 'pino';

const PAUSE_AFTER_FAILURE_MS = 1000;

/** Background work that outlives any failure. Its last failure stands until it reports progress. */
export class Loop {
  readonly #what: string;
  readonly #log: Logger;
  readonly #stopping = new AbortController();
  #running: Promise<void> | undefined;
  #problem: string | undefined;

  /** `what` finishes the sentence "The console cannot …". */
  constructor(what: string, log: Logger) {
    this.#what = what;
    this.#log = log;
  }

  get problem(): string | undefined {
    return this.#problem;
  }

  /** Each `turn` returns how many milliseconds to wait before the next. */
  start(turn: (signal: AbortSignal) => Promise<number>): void {
    this.#running = this.#run(turn, this.#stopping.signal);
  }

  progressed(): void {
    if (this.#problem) this.#log.info(`The console can ${this.#what} again`);
    this.#problem = undefined;
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#running;
  }

  async #run(turn: (signal: AbortSignal) => Promise<number>, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      let pause = PAUSE_AFTER_FAILURE_MS;
      try {
        pause = await turn(signal);
        this.progressed();
      } catch (error) {
        const problem = `The console cannot ${this.#what}: ${messageOf(error).replace(/\.$/, '')}.`;
        if (!signal.aborted && problem !== this.#problem) this.#log.warn(problem);
        this.#problem = problem;
      }
      await sleep(pause, undefined, { signal }).catch(() => {});
    }
  }
}
