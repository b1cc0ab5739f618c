import pg from 'pg';
import type { Transaction } from '../declare/handler.ts';
import { borrowedDriver } from './adapted.ts';
import type { PostgresOptions } from './adapter.ts';
import { Connection } from './connection.ts';
import { type Database, DEFAULT_LIMITS, type Limits, settingsFor } from './database.ts';
import { classify, DatabaseUnavailable } from './errors.ts';
import { aborted, Session } from './session.ts';

export const DEFAULT_POOL_SIZE = 16;
const REPLAN_EVERY_MS = 5000;

/** Quadrille's own pool. Creating it connects to nothing. */
export class Postgres implements Database<Transaction> {
  readonly #pool: pg.Pool;
  readonly #prepare: boolean;
  readonly #sessions = new WeakMap<Transaction, Session<Transaction>>();
  readonly #plannedAt = new WeakMap<pg.PoolClient, number>();

  constructor({ url, poolSize = DEFAULT_POOL_SIZE, preparedStatements = false }: PostgresOptions) {
    this.#prepare = preparedStatements;
    this.#pool = new pg.Pool({
      connectionString: url,
      max: poolSize,
      pipeline: true,
      keepAlive: true,
      connectionTimeoutMillis: 10_000,
      idleTimeoutMillis: 60_000,
    });
    // An unheard error event ends the process. The statement in hand, or the next, reports the fault.
    this.#pool.on('error', () => {});
    this.#pool.on('connect', (client) => client.on('error', () => {}));
  }

  async query<Row>(sql: string, parameters: unknown[] = []): Promise<Row[]> {
    const connection = this.#connection(await this.#checkOut(), DEFAULT_LIMITS, () => {});
    try {
      return (await connection.execute(sql, parameters)) as Row[];
    } catch (error) {
      throw classify(error);
    } finally {
      connection.release();
    }
  }

  async transaction<Result>(
    work: (session: Session<Transaction>) => Promise<Result>,
    limits: Limits = DEFAULT_LIMITS,
  ): Promise<Result> {
    const connection = this.#connection(await this.#checkOut(), limits, (tx) =>
      this.#sessions.set(tx, session),
    );
    const session: Session<Transaction> = new Session(connection, true);
    let result: Result;
    try {
      session.queue(['begin isolation level read committed', ...settingsFor(limits)].join('; '));
      result = await work(session);
      for (const hook of session.beforeCommit) hook();
      const commit = await connection.send('commit').catch(classify);
      await session.drain();
      if (!isResult(commit)) throw commit;
      // After a failed statement Postgres answers a commit with a rollback, and no error.
      if (commit.command !== 'COMMIT') throw aborted();
    } catch (error) {
      await connection.send('rollback').catch(() => {});
      throw error;
    } finally {
      connection.release();
    }
    for (const hook of session.afterCommit) hook();
    return result;
  }

  join(tx: Transaction): Session<Transaction> {
    const query = async (sql: string, parameters: unknown[]): Promise<unknown[]> =>
      (await tx.query(sql, parameters)).rows;
    const own = this.#sessions.get(tx);
    // Going through `tx` even for our own keeps a revoked one revoked.
    return own ? own.through(borrowedDriver(tx, query)) : new Session(borrowedDriver(tx, query), false);
  }

  close(): Promise<void> {
    return this.#pool.end();
  }

  async #checkOut(): Promise<pg.PoolClient> {
    try {
      return await this.#pool.connect();
    } catch (error) {
      throw new DatabaseUnavailable(error);
    }
  }

  #connection(client: pg.PoolClient, limits: Limits, onLend: (tx: Transaction) => void): Connection {
    const connection = new Connection(client, this.#prepare, limits.timeoutMs, onLend);
    // A plan made while a table was tiny would keep its sequential scan as the table grows.
    if (this.#prepare && Date.now() - (this.#plannedAt.get(client) ?? 0) > REPLAN_EVERY_MS) {
      this.#plannedAt.set(client, Date.now());
      connection.send('discard plans').catch(() => {});
    }
    return connection;
  }
}

function isResult(value: unknown): value is pg.QueryResult {
  return !(value instanceof Error);
}
