import { Transform, type TransformCallback } from 'node:stream';

/** For how many milliseconds to hold a statement back. Zero lets it pass. */
export type Lag = (sql: string) => number;

/** The kinds of statement that a delay can aim at. */
export const STATEMENTS = {
  'task writes': /update quadrille\.tasks set (?!claim)/i,
  claims: /update quadrille\.tasks set claim/i,
  'outbox statements': /quadrille\.outbox/i,
  commits: /\bcommit$/i,
  statements: /./,
} as const;

/** Holds back statements of one kind, but at most one in each `gapMs`, so that the others overtake it. */
export function singleStatements(kind: RegExp, lagMs: number, gapMs: number): Lag {
  let nextAt = 0;
  return (sql) => {
    if (performance.now() < nextAt || !kind.test(sql)) return 0;
    nextAt = performance.now() + gapMs;
    return lagMs;
  };
}

/**
 * Passes on what one client says to Postgres, and holds a statement back for as long as `lag` says. What follows on
 * that connection waits behind it, and it is still delivered if the client has given up, as on a real network.
 */
export class SlowStatements extends Transform {
  readonly #lag: Lag;
  /** The text of each prepared statement, by name. */
  readonly #prepared = new Map<string, string>();
  #unread: Buffer = Buffer.alloc(0);
  /** The first message alone has no byte for its type. */
  #typeBytes = 0;
  #lastType = '';

  constructor(lag: Lag) {
    super();
    this.#lag = lag;
  }

  override _transform(chunk: Buffer, _: BufferEncoding, done: TransformCallback): void {
    this.#unread = this.#unread.length > 0 ? Buffer.concat([this.#unread, chunk]) : chunk;
    this.#forward(0, done);
  }

  /** The first `cleared` bytes have been looked at already. */
  #forward(cleared: number, done: TransformCallback): void {
    const bytes = this.#unread;
    let [start, end, lagMs] = [cleared, cleared, 0];
    while (lagMs === 0 && start + this.#typeBytes + 4 <= bytes.length) {
      end = start + this.#typeBytes + bytes.readInt32BE(start + this.#typeBytes);
      if (end > bytes.length) break;
      const sql = this.#typeBytes > 0 ? this.#statementBegunBy(bytes.subarray(start, end)) : undefined;
      this.#typeBytes = 1;
      lagMs = sql === undefined ? 0 : this.#lag(sql);
      if (lagMs === 0) start = end;
    }
    if (start > 0) this.push(bytes.subarray(0, start));
    this.#unread = bytes.subarray(start);
    if (lagMs === 0) done();
    else setTimeout(() => this.#forward(end - start, done), lagMs).unref();
  }

  /** A statement begins with Query, with Parse, or with the Bind of one that was parsed earlier. */
  #statementBegunBy(message: Buffer): string | undefined {
    const [before, type] = [this.#lastType, message.toString('latin1', 0, 1)];
    this.#lastType = type;
    if (type !== 'Q' && type !== 'P' && (type !== 'B' || before === 'P')) return undefined;
    const firstEnd = message.indexOf(0, 5);
    const first = message.toString('utf8', 5, firstEnd);
    if (type === 'Q') return first;
    const second = message.toString('utf8', firstEnd + 1, message.indexOf(0, firstEnd + 1));
    if (type === 'B') return this.#prepared.get(second);
    this.#prepared.set(first, second);
    return second;
  }
}
