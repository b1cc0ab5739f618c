import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers';
import type pg from 'pg';
import type { MaybePromise, Transaction } from '../declare/handler.ts';
import { Batch } from './batch.ts';
import { cancelStatement } from './cancel.ts';
import { Convoy, type Road } from './convoy/convoy.ts';
import type { Stranded } from './convoy/stranded.ts';
import { callsFor, type Limits, settingsFor } from './database.ts';
import { aborted, classify, sqlStateOf, timedOut } from './errors.ts';
import { type Lender, Loan } from './loan.ts';
import { DROP_SESSION_OBJECTS, type Resets } from './resets.ts';
import type { ConvoyPlan, Driver, Session, Terms } from './session.ts';

const SILENCE_GRACE_MS = 5000;
const MAX_PREPARED_STATEMENTS = 650;
/** What a prepared statement can fail with once a table's columns have changed, or a pooler has lost it. */
const MAY_BE_STALE = /^(0A000|26000|42|22)/;
// Never prepared: if a pooler lost this one, what follows it would run outside any transaction.
const BEGIN = 'begin isolation level read committed';
const COMMIT = 'commit';
const statementNames = new Map<string, string>();

export interface ConnectionOptions {
  readonly prepare: boolean;
  readonly limits: Limits;
  readonly resets?: Resets;
  readonly onLend?: (loan: Loan) => void;
  /** Whether other connections are at work too. */
  readonly hasCompany?: () => boolean;
}

/** A pooled `pg` client in pipeline mode, for the length of one transaction. */
export class Connection implements Driver<Transaction> {
  statements = 0;
  /** A prepared statement failed in a way that preparing it afresh might mend. */
  mayBeStale = false;
  readonly stranded: Stranded[] = [];
  readonly #client: pg.PoolClient;
  readonly #options: ConnectionOptions;
  readonly #watchdog: NodeJS.Timeout | undefined;
  readonly #loans: Loan[] = [];
  #batch: Batch | undefined;
  #inFlight = 0;
  #destroyed = false;
  /** Users' code has run statements since the last reset, and any statement may change a setting. */
  #tainted = false;
  /** The transaction, until its first statement sets its limits. */
  #unlimited: Session<Transaction> | undefined;
  #fault: unknown;

  constructor(client: pg.PoolClient, options: ConnectionOptions) {
    const { timeoutMs } = options.limits;
    this.#client = client;
    this.#options = options;
    // A network that drops packets gives no error, only silence.
    if (timeoutMs) this.#watchdog = setTimeout(() => this.#destroy(), timeoutMs + SILENCE_GRACE_MS);
  }

  async execute(sql: string, parameters: unknown[]): Promise<readonly unknown[]> {
    const result = await (parameters.length > 0 ? this.#add(sql, parameters, true) : this.send(sql));
    return (result as pg.QueryResult).rows;
  }

  command(sql: string, parameters: unknown[] = []): Promise<unknown> {
    return this.#add(sql, parameters, false);
  }

  call(expression: string, parameters: unknown[]): Promise<unknown> {
    const limits = this.#unlimited ? callsFor(this.#options.limits) : [];
    this.#unlimited = undefined;
    return this.command(`select ${[...limits, expression].join(', ')}`, parameters);
  }

  /** Sends at once, and ends its batch, so that its failure keeps no later statement from running. */
  send(text: string, values?: unknown[] | null): Promise<pg.QueryResult> {
    if (Array.isArray(values) && values.length > 0) {
      const result = this.#add(text, values, true);
      this.#sendBatch();
      return result as Promise<pg.QueryResult>;
    }
    this.#setLimits();
    // It may be several statements, which a batch cannot hold.
    this.#sendBatch();
    this.#beforeWrite();
    const result = this.#client.query(text, values ?? []);
    this.statements++;
    this.#inFlight++;
    return result.finally(() => this.#inFlight--);
  }

  begin(session: Session<Transaction>): void {
    session.queue(BEGIN);
    this.#unlimited = session;
  }

  async commit(session: Session<Transaction>): Promise<void> {
    if (this.#fault) throw this.#fault;
    const commit = this.#add(COMMIT, [], true);
    // In the same batch, so that a pooler cannot hand the connection on between the two.
    const resets = this.#tainted ? (this.#options.resets?.all ?? []) : [];
    const sweeps = this.#loans.some((loan) => loan.leavesObjects) ? DROP_SESSION_OBJECTS : [];
    const [answer, ...afterwards] = await Promise.allSettled([
      commit,
      ...[...resets, ...sweeps].map((sql) => this.command(sql)),
    ]);
    await session.drain();
    if (answer.status === 'rejected') throw classify(answer.reason);
    if (afterwards.some(({ status }) => status === 'rejected')) this.#destroy();
    // After a failed statement Postgres answers a commit with a rollback, and no error.
    if (answer.value?.command !== 'COMMIT') throw aborted();
  }

  /** False if the connection is lost. */
  rollBack(): Promise<boolean> {
    return this.send('rollback').then(
      () => true,
      () => false,
    );
  }

  spoil(fault: unknown): void {
    this.#fault ??= fault;
  }

  async lend<Result>(
    use: (tx: Transaction) => MaybePromise<Result>,
    { timeoutMs, shared = false }: Terms,
  ): Promise<Result> {
    const loan = this.#loanThrough(this, shared);
    try {
      return await this.#within(timeoutMs, () => loan.run(use));
    } catch (error) {
      throw loan.fault ?? error;
    } finally {
      loan.end();
      this.#tainted ||= loan.isUsed;
    }
  }

  async lendToConvoy(
    session: Session<Transaction>,
    plan: ConvoyPlan<Transaction>,
    terms: Terms,
  ): Promise<unknown[]> {
    const road: Road = {
      send: (sql, parameters) => this.send(sql, parameters),
      spoil: (fault) => this.spoil(fault),
      enqueue: (sql, parameters) => this.#add(sql, parameters, true) as Promise<pg.QueryResult>,
      command: (sql) => this.command(sql),
      loanThrough: (lender) => this.#loanThrough(lender, true),
      resets: this.#resetsWithin(terms),
    };
    const convoy = new Convoy(road, session, plan);
    try {
      return await this.#within(terms.timeoutMs, () => convoy.run());
    } finally {
      this.#tainted ||= convoy.isUsed;
      this.stranded.push(...convoy.end(this.#limitsUnder(terms)));
    }
  }

  /** Lets a handler run to its end, and keeps nothing of what it does. */
  async rehearse(session: Session<Transaction>, stranded: Stranded): Promise<void> {
    this.begin(session);
    await session.drain();
    await this.#within(stranded.limits.timeoutMs, () => stranded.finishOn(this)).catch(() => {});
    stranded.end();
    await this.rollBack();
  }

  /** A lone handler's settings last until the commit, for its deferred triggers. Its role never does. */
  reclaim(session: Session<Transaction>, terms: Terms): void {
    const { resets } = this.#options;
    if (!this.#tainted || !resets) return;
    if (!terms.shared) return session.queue(resets.role);
    for (const sql of this.#resetsWithin(terms)) session.queue(sql);
    this.#tainted = false;
  }

  /** Returns the client to its pool, or drops it unless it is known to be outside any transaction. */
  release(): void {
    clearTimeout(this.#watchdog);
    const reusable = !this.#destroyed && this.#inFlight === 0 && this.#client.getTransactionStatus() === 'I';
    this.#client.release(!reusable);
  }

  #loanThrough(lender: Lender, shared: boolean): Loan {
    this.#setLimits();
    const loan = new Loan(lender, shared);
    this.#loans.push(loan);
    this.#options.onLend?.(loan);
    return loan;
  }

  /** Code that overruns loses the connection, since nothing else would stop it from using it. */
  async #within<Result>(timeoutMs: number, run: () => Promise<Result>): Promise<Result> {
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise<Result>((resolve, reject) => {
        timer = setTimeout(() => {
          if (this.#inFlight > 0) cancelStatement(this.#client);
          this.#destroy();
          reject(timedOut(timeoutMs));
        }, timeoutMs);
        run().then(resolve, reject);
      });
    } finally {
      clearTimeout(timer);
    }
  }

  #resetsWithin(terms: Terms): readonly string[] {
    return this.#options.resets?.allKeeping(this.#limitsUnder(terms)) ?? [];
  }

  #limitsUnder({ lockTimeoutMs }: Terms): Limits {
    const { limits } = this.#options;
    return { timeoutMs: limits.timeoutMs, lockTimeoutMs: lockTimeoutMs ?? limits.lockTimeoutMs };
  }

  /** Statements that are given in one turn of the event loop share a batch. */
  #add(text: string, values: unknown[], wantsRows: boolean): Promise<pg.QueryResult | undefined> {
    this.#setLimits();
    this.statements++;
    if (!this.#batch) {
      this.#inFlight++;
      this.#batch = new Batch((preparedFailure) => {
        this.#inFlight--;
        if (preparedFailure) this.mayBeStale ||= MAY_BE_STALE.test(sqlStateOf(preparedFailure) ?? '');
      });
      process.nextTick(() => this.#sendBatch());
    }
    const name = this.#options.prepare && text !== BEGIN && text !== COMMIT ? nameOf(text) : undefined;
    return this.#batch.add(text, name, values, wantsRows);
  }

  /** Not with one SELECT, after which users' code could no longer choose its isolation level. */
  #setLimits(): void {
    const session = this.#unlimited;
    if (!session) return;
    this.#unlimited = undefined;
    for (const [name, value] of settingsFor(this.#options.limits))
      session.queue(`set local ${name} = ${value}`);
  }

  #sendBatch(): void {
    const batch = this.#batch;
    if (!batch) return;
    this.#batch = undefined;
    this.#beforeWrite();
    this.#client.query(batch);
  }

  #beforeWrite(): void {
    this.#watchdog?.refresh();
    const { stream } = this.#client.connection;
    // What is sent in one turn of the event loop shares a packet.
    if (stream.writableCorked) return;
    stream.cork();
    // A write may hand this core to the server. Other connections' answers are cheaper to handle before that than after.
    if (this.#options.hasCompany?.()) setImmediate(() => stream.uncork());
    else process.nextTick(() => stream.uncork());
  }

  #destroy(): void {
    this.#destroyed = true;
    this.#client.connection.stream.destroy();
  }
}

function nameOf(sql: string): string | undefined {
  if (!statementNames.has(sql) && statementNames.size < MAX_PREPARED_STATEMENTS) {
    statementNames.set(sql, createHash('sha256').update(sql).digest('base64url').slice(0, 20));
  }
  return statementNames.get(sql);
}
