import type { DatabaseAdapter } from './adapter.ts';
import { type Database, DEFAULT_LIMITS, type Limits, settingsFor } from './database.ts';
import { classify } from './errors.ts';
import { type Driver, Session } from './session.ts';

/** Drives a transaction that is someone else's to end. It cannot be revoked, so it is never cut short. */
export function borrowedDriver<Tx>(
  tx: Tx,
  query: (sql: string, parameters: unknown[]) => Promise<readonly unknown[]>,
): Driver<Tx> {
  let previous: Promise<unknown> = Promise.resolve();
  const execute: Driver<Tx>['execute'] = (sql, parameters) => {
    const rows = previous.then(() => query(sql, parameters));
    previous = rows.catch(() => {});
    return rows;
  };
  return {
    execute,
    command: (sql) => execute(sql, []),
    async lend(use) {
      await previous;
      return use(tx);
    },
  };
}

/** A user's own database library. Its pool is the user's to close. */
export class AdaptedDatabase<Tx> implements Database<Tx> {
  readonly #adapter: DatabaseAdapter<Tx>;
  readonly #sessions = new Map<Tx, Session<Tx>>();

  constructor(adapter: DatabaseAdapter<Tx>) {
    this.#adapter = adapter;
  }

  query<Row>(sql: string, parameters?: unknown[]): Promise<Row[]> {
    return this.#run((session) => session.query<Row>(sql, parameters));
  }

  transaction<Result>(
    work: (session: Session<Tx>) => Promise<Result>,
    limits: Limits = DEFAULT_LIMITS,
  ): Promise<Result> {
    return this.#run(async (session) => {
      for (const sql of ['set transaction isolation level read committed', ...settingsFor(limits)]) {
        session.queue(sql);
      }
      const result = await work(session);
      for (const hook of session.beforeCommit) hook();
      // An adapter does not show a commit that rolled back, so find a swallowed error before it.
      await session.query('select 1');
      await session.drain();
      return result;
    });
  }

  join(tx: Tx): Session<Tx> {
    return this.#sessions.get(tx)?.through(this.#driver(tx)) ?? new Session(this.#driver(tx), false);
  }

  async close(): Promise<void> {}

  async #run<Result>(work: (session: Session<Tx>) => Promise<Result>): Promise<Result> {
    let failure: { error: unknown } | undefined;
    try {
      const { result, session } = await this.#adapter.transaction(async (tx) => {
        const opened = new Session(this.#driver(tx), true);
        this.#sessions.set(tx, opened);
        try {
          return { result: await work(opened), session: opened };
        } catch (error) {
          failure = { error };
          // Nothing of ours may reach the connection after its rollback.
          await opened.drain().catch(() => {});
          throw error;
        } finally {
          this.#sessions.delete(tx);
        }
      });
      for (const hook of session.afterCommit) hook();
      return result;
    } catch (error) {
      throw failure ? failure.error : classify(error);
    }
  }

  #driver(tx: Tx): Driver<Tx> {
    return borrowedDriver(tx, (sql, parameters) => this.#adapter.query(tx, sql, parameters));
  }
}
