/** Lets handlers use your ORM's transactions, and `begin`, `cancel` and `publish` join yours. */
export interface DatabaseAdapter<Tx> {
  /** Runs `work` in a new transaction. Commits when it resolves; rolls back and rethrows when it rejects. */
  transaction<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result>;
  /** Runs Postgres SQL with `$1` parameters in that transaction, and returns its rows. */
  query(tx: Tx, sql: string, parameters: unknown[]): Promise<readonly unknown[]>;
  /**
   * Returns another `tx` for the same transaction, which calls `before` for each statement and then sends it. `before`
   * throws to refuse a statement, and may call `query`, whose SQL must reach Postgres first. Handlers get this `tx`.
   */
  watch?(tx: Tx, before: (sql: string, parameters: readonly unknown[]) => void): Tx;
}

export interface PostgresOptions {
  readonly url: string;
  /** The most connections to open. Default 16. */
  readonly poolSize?: number;
  /**
   * Prepare each statement that has parameters once per connection. Faster, but PgBouncer's
   * transaction mode supports it only from 1.21, with `max_prepared_statements`. Default false.
   */
  readonly preparedStatements?: boolean;
}
