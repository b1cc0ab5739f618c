import type { Connection } from './connection.ts';

const PATIENCE_MS = 100;
/** Sooner than brokers and load balancers drop an idle connection. */
const IDLE_MS = 120_000;

interface Idle {
  readonly connection: Connection;
  readonly expiry: NodeJS.Timeout;
}

interface Borrower {
  resolve(connection: Connection): void;
  reject(error: unknown): void;
}

/**
 * Connections to one broker. A broker works on one request of a connection at a time, so each is
 * lent for one request. There are at most `usual` of them until requests have queued for 100 ms
 * on end: then one more is opened, so that a request that hangs does not hold up the others.
 */
export class Pool {
  readonly #connect: () => Connection;
  readonly #usual: number;
  /** The one used last is lent first, so that those which are not needed expire. */
  readonly #idle: Idle[] = [];
  readonly #queue: Borrower[] = [];
  #lent = 0;
  #impatience: NodeJS.Timeout | undefined;

  /** Its owner closes what `connect` gives, and makes it throw from then on. */
  constructor(connect: () => Connection, usual: number) {
    this.#connect = connect;
    this.#usual = usual;
  }

  async lend<Result>(use: (connection: Connection) => Promise<Result>): Promise<Result> {
    const connection = await new Promise<Connection>((resolve, reject) => {
      this.#queue.push({ resolve, reject });
      this.#serve(this.#usual);
    });
    try {
      return await use(connection);
    } finally {
      this.#takeBack(connection);
    }
  }

  #takeBack(connection: Connection): void {
    this.#lent--;
    if (connection.closed) {
      // Whatever broke it has probably broken the others, and each would cost a timeout to find out.
      for (const idle of this.#idle) idle.connection.close();
    } else this.#idle.push({ connection, expiry: setTimeout(() => connection.close(), IDLE_MS).unref() });
    this.#serve(this.#usual);
  }

  #serve(limit: number): void {
    for (let borrower = this.#queue[0]; borrower; borrower = this.#queue[0]) {
      const idle = this.#takeIdle();
      if (!idle && this.#lent >= limit) break;
      this.#queue.shift();
      try {
        borrower.resolve(idle ?? this.#connect());
        this.#lent++;
      } catch (error) {
        borrower.reject(error);
      }
    }
    if (this.#queue.length > 0) this.#impatience ??= setTimeout(() => this.#openAnother(), PATIENCE_MS);
    else {
      clearTimeout(this.#impatience);
      this.#impatience = undefined;
    }
  }

  #openAnother(): void {
    this.#impatience = undefined;
    this.#serve(this.#lent + 1);
  }

  #takeIdle(): Connection | undefined {
    for (let idle = this.#idle.pop(); idle; idle = this.#idle.pop()) {
      clearTimeout(idle.expiry);
      if (!idle.connection.closed) return idle.connection;
    }
    return undefined;
  }
}
