import pg from 'pg';
import type { Transaction } from '../declare/handler.ts';
import type { PostgresOptions } from './adapter.ts';
import { borrowedDriver } from './borrowed.ts';
import { Connection, type ConnectionOptions } from './connection.ts';
import { seeOut, type Stranded } from './convoy/stranded.ts';
import { type Database, DEFAULT_LIMITS, type Limits } from './database.ts';
import { classify, DatabaseUnavailable, NoConnection, READ_ONLY, sqlStateOf } from './errors.ts';
import type { Loan } from './loan.ts';
import { Resets } from './resets.ts';
import { Session } from './session.ts';
import { checkedUrl } from './url.ts';

export const DEFAULT_POOL_SIZE = 16;
const REPLAN_EVERY_MS = 5000;

export interface PoolOptions extends PostgresOptions {
  /** Idle connections do not keep the process alive. */
  readonly allowExitOnIdle?: boolean;
}

/** Quadrille's own pool. Creating it connects to nothing. */
export class Postgres implements Database<Transaction> {
  readonly #pool: pg.Pool;
  readonly #prepare: boolean;
  readonly #loans = new WeakMap<Transaction, { loan: Loan; session: Session<Transaction> }>();
  readonly #plannedAt = new WeakMap<pg.PoolClient, number>();
  /** Clients that have left this set are closed when their turn comes. */
  #trusted = new WeakSet<pg.PoolClient>();
  #resets: Resets | undefined;
  readonly #hasCompany = (): boolean => this.#pool.totalCount - this.#pool.idleCount > 1;

  constructor({
    url,
    poolSize = DEFAULT_POOL_SIZE,
    preparedStatements = false,
    allowExitOnIdle,
  }: PoolOptions) {
    this.#prepare = preparedStatements;
    this.#pool = new pg.Pool({
      connectionString: checkedUrl(url),
      max: poolSize,
      pipeline: true,
      keepAlive: true,
      connectionTimeoutMillis: 10_000,
      idleTimeoutMillis: 60_000,
      allowExitOnIdle,
    });
    // An unheard error event ends the process. The statement in hand, or the next, reports the fault.
    this.#pool.on('error', () => {});
    this.#pool.on('connect', (client) => this.#trusted.add(client.on('error', () => {})));
  }

  query<Row>(sql: string, parameters: unknown[] = []): Promise<Row[]> {
    return this.#connected({ prepare: this.#prepare, limits: DEFAULT_LIMITS }, async (connection) => {
      try {
        return (await connection.execute(sql, parameters)) as Row[];
      } catch (error) {
        throw classify(error);
      }
    });
  }

  async transaction<Result>(
    work: (session: Session<Transaction>) => Promise<Result>,
    limits: Limits = DEFAULT_LIMITS,
  ): Promise<Result> {
    const resets = (this.#resets ??= await Resets.read(this));
    let session: Session<Transaction> | undefined;
    const onLend = (loan: Loan): unknown => session && this.#loans.set(loan.tx, { loan, session });
    const options = { prepare: this.#prepare, limits, resets, onLend, hasCompany: this.#hasCompany };
    const result = await this.#connected(options, (connection) =>
      inTransaction(connection, (session = new Session(connection, true)), work),
    );
    for (const hook of session?.afterCommit ?? []) hook();
    return result;
  }

  join(tx: Transaction): Session<Transaction> {
    const query = async (sql: string, parameters: unknown[]): Promise<unknown[]> =>
      (await tx.query(sql, parameters)).rows;
    const own = this.#loans.get(tx);
    if (!own) return new Session(borrowedDriver(tx, query), false);
    // Going through `tx` even for our own keeps a revoked one revoked.
    return own.session.through({ execute: query, ...own.loan.sublet() });
  }

  close(): Promise<void> {
    return this.#pool.end();
  }

  async #connected<Result>(
    options: ConnectionOptions,
    use: (connection: Connection) => Promise<Result>,
  ): Promise<Result> {
    const connection = await this.#checkOut(options);
    try {
      return await use(connection);
    } catch (error) {
      // A session stays read-only after its database has stopped being so, or has a new primary.
      if (sqlStateOf(error) === READ_ONLY) this.#trusted = new WeakSet();
      if (!connection.mayBeStale || error instanceof DatabaseUnavailable) throw error;
    } finally {
      connection.release();
      if (connection.stranded.length > 0) await seeOut(connection.stranded, (each) => this.#rehearse(each));
    }
    // If it works unprepared, the statements that any connection has prepared may be out of date.
    const result = await this.#connected({ ...options, prepare: false }, use);
    this.#trusted = new WeakSet();
    return result;
  }

  #rehearse(stranded: Stranded): Promise<void> {
    return this.#connected({ prepare: false, limits: stranded.limits }, (connection) =>
      connection.rehearse(new Session(connection, true), stranded),
    );
  }

  async #checkOut(options: ConnectionOptions): Promise<Connection> {
    const client = await this.#pool.connect().catch((error: unknown) => {
      throw new NoConnection(error);
    });
    if (!this.#trusted.has(client)) {
      client.release(true);
      return this.#checkOut(options);
    }
    const connection = new Connection(client, options);
    // A plan made while a table was tiny would keep its sequential scan as the table grows.
    if (options.prepare && Date.now() - (this.#plannedAt.get(client) ?? 0) > REPLAN_EVERY_MS) {
      this.#plannedAt.set(client, Date.now());
      connection.send('discard plans').catch(() => {});
    }
    return connection;
  }
}

async function inTransaction<Result>(
  connection: Connection,
  session: Session<Transaction>,
  work: (session: Session<Transaction>) => Promise<Result>,
): Promise<Result> {
  try {
    connection.begin(session);
    const result = await work(session);
    for (const hook of session.beforeCommit) hook();
    await connection.commit(session);
    return result;
  } catch (error) {
    const isAlive = await connection.rollBack();
    // A "connection exception" on a connection that still answers was in the statement, such as a parameter too few.
    const isMistake = isAlive && error instanceof DatabaseUnavailable && sqlStateOf(error)?.startsWith('08');
    throw isMistake && !(error instanceof NoConnection) ? error.cause : error;
  }
}
