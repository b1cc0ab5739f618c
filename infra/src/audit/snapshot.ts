import pg from 'pg';
import { ShopError } from '../shop/service-process.ts';

const PAGE_ROWS = 2000;
const NO_SUCH_TABLE = '42P01';
const NO_SUCH_DATABASE = '3D000';

/** One database, read-only, as it stood at one moment. */
export class Snapshot {
  readonly #name: string;
  readonly #client: pg.Client;
  #absent = false;

  constructor(name: string, url: string) {
    this.#name = name;
    this.#client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 });
    // The statement in hand reports a lost connection.
    this.#client.on('error', () => {});
  }

  /** An `optional` database that does not exist reads as empty. */
  async connect({ optional }: { readonly optional: boolean }): Promise<void> {
    await this.#client.connect().catch((error: pg.DatabaseError) => {
      this.#absent = optional && error.code === NO_SUCH_DATABASE;
      if (!this.#absent) this.#fail(error);
    });
  }

  /** Moves the snapshot to now. */
  async take(): Promise<void> {
    await this.query(
      'rollback; begin isolation level repeatable read read only; set local cursor_tuple_fraction = 1; select',
    );
  }

  async query<Row extends object>(sql: string, parameters?: unknown[]): Promise<Row[]> {
    if (this.#absent) return [];
    return (await this.#client.query<Row>(sql, parameters).catch((error: unknown) => this.#fail(error))).rows;
  }

  /** Holds one page of rows at a time. */
  async *stream<Row extends object>(sql: string): AsyncGenerator<Row, undefined> {
    await this.query(`declare rows no scroll cursor for ${sql}`);
    for (;;) {
      const page = await this.query<Row>(`fetch ${PAGE_ROWS} from rows`);
      yield* page;
      if (page.length < PAGE_ROWS) return;
    }
  }

  close(): Promise<void> {
    return this.#client.end();
  }

  #fail(cause: unknown): never {
    const { message, code } = cause as pg.DatabaseError;
    const remedy =
      code === NO_SUCH_TABLE
        ? 'Its service has never run there; `pnpm demo` runs them all.'
        : '`pnpm stack up` starts the local servers, and `pnpm demo` creates the databases.';
    throw new ShopError(`Cannot read the ${this.#name} database: ${message || code}. ${remedy}`, { cause });
  }
}
