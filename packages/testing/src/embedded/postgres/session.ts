import type { PGlite } from '@electric-sql/pglite';

/** The one session that a PGlite has. Clients take turns at it, in the order of asking. */
export class SharedSession {
  readonly #engine: PGlite;
  #lastTurn: Promise<unknown> = Promise.resolve();
  #usedAt = performance.now();

  constructor(engine: PGlite) {
    this.#engine = engine;
  }

  /** How long the client whose turn it is has sent nothing. */
  get idleMs(): number {
    return performance.now() - this.#usedAt;
  }

  /** Waits for a turn, and returns the function that ends it. */
  take(): Promise<() => void> {
    const earlier = this.#lastTurn;
    let release!: () => void;
    this.#lastTurn = new Promise<void>((resolve) => (release = resolve));
    return earlier.then(() => release);
  }

  async exchange(messages: readonly Buffer[]): Promise<Buffer> {
    const answers: Buffer[] = [];
    const onRawData = (bytes: Uint8Array): void => void answers.push(Buffer.from(bytes));
    await this.#engine.execProtocolRawStream(Buffer.concat(messages), { syncToFs: false, onRawData });
    this.#usedAt = performance.now();
    return Buffer.concat(answers);
  }

  async close(): Promise<void> {
    const release = await this.take();
    await this.#engine.close().finally(release);
  }
}
