import type { Socket } from 'node:net';
import { bodyOf, fatal, IDLE, message, typeOf, withStatementName } from './messages.ts';
import type { SharedSession } from './session.ts';

/** A query, a sync and a flush. The client waits for an answer after each. */
const AWAITED = new Set(['Q', 'S', 'H']);
const COPY_IN = /(^|;|\0)\s*copy\s[^;]*\sfrom\s+stdin\b/i;
const DISCARD = /^\s*discard\s+all\b/i;

let statements = 0;

/** One connection. It has the session from its first statement until no transaction is open, as under PgBouncer. */
export class Client {
  readonly #socket: Socket;
  readonly #session: SharedSession;
  readonly #patienceMs: number;
  /** What each of its prepared statements is called in the session, where other clients use the same names. */
  readonly #names = new Map<string, string>();
  #release: (() => void) | undefined;

  constructor(socket: Socket, session: SharedSession, patienceMs: number) {
    this.#socket = socket;
    this.#session = session;
    this.#patienceMs = patienceMs;
  }

  /** Returns once the connection has ended, and what it left open is rolled back. */
  async serve(messages: AsyncIterable<Buffer>): Promise<void> {
    let batch: Buffer[] = [];
    try {
      for await (const next of messages) {
        if (typeOf(next) === 'X') return;
        batch.push(this.#translated(next));
        if (!AWAITED.has(typeOf(next))) continue;
        this.#release ??= await this.#turn();
        if (!this.#socket.writable) return;
        const answer = await this.#session.exchange(batch);
        batch = [];
        this.#socket.write(answer);
        if (answer.subarray(-IDLE.length).equals(IDLE)) this.#endTurn();
      }
    } finally {
      await this.#tidy();
    }
  }

  #translated(next: Buffer): Buffer {
    const type = typeOf(next);
    const sql = type === 'Q' || type === 'P' ? bodyOf(next).toString() : '';
    // PGlite cannot wait for more input in the middle of a statement.
    if (COPY_IN.test(sql)) this.#refuse('0A000', 'The embedded mode has no COPY FROM STDIN. Use INSERT.');
    // It would discard other clients' prepared statements.
    if (DISCARD.test(sql)) return message('Q', 'reset all');
    return withStatementName(next, (name) => {
      const own = this.#names.get(name) ?? `statement_${++statements}`;
      this.#names.set(name, own);
      return own;
    });
  }

  /** The transaction that is open may itself be waiting for this client. */
  async #turn(): Promise<() => void> {
    const watch = setInterval(() => {
      if (this.#session.idleMs < this.#patienceMs) return;
      const why = `The embedded mode runs one transaction at a time in each database, and another has been idle for ${this.#patienceMs / 1000} s. Use that transaction's connection, or a real Postgres.`;
      this.#refuse('55P03', why);
    }, this.#patienceMs / 10);
    return this.#session.take().finally(() => clearInterval(watch));
  }

  /** Hangs up, since what the client has already sent after a refused BEGIN would otherwise commit. */
  #refuse(code: string, why: string): void {
    if (this.#socket.writable) this.#socket.end(fatal(code, why));
  }

  #endTurn(): void {
    this.#release?.();
    this.#release = undefined;
  }

  async #tidy(): Promise<void> {
    const wasBusy = this.#release !== undefined;
    if (!wasBusy && this.#names.size === 0) return;
    this.#release ??= await this.#session.take();
    try {
      // An error first, or the sync would commit statements that were only flushed.
      if (wasBusy)
        await this.#session.exchange([
          message('D', 'Pno such portal'),
          message('S'),
          message('Q', 'rollback'),
        ]);
      const closing = [...this.#names.values()].map((name) => message('C', `S${name}`));
      await this.#session.exchange([...closing, message('S')]);
    } finally {
      this.#endTurn();
    }
  }
}
