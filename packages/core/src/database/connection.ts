import { createHash } from 'node:crypto';
import type pg from 'pg';
import type { MaybePromise, Transaction } from '../declare/handler.ts';
import { type Limits, settingsFor, SHARED_LOCK_TIMEOUT_MS } from './database.ts';
import { aborted, classify, sqlStateOf, timedOut } from './errors.ts';
import { Loan } from './loan.ts';
import type { Driver, Session, Terms } from './session.ts';

const SILENCE_GRACE_MS = 5000;
const MAX_PREPARED_STATEMENTS = 500;
/** What a prepared statement can fail with once a table's columns have changed, or a pooler has lost it. */
const MAY_BE_STALE = /^(0A000|26000|42|22)/;
const statementNames = new Map<string, string>();

interface Commands {
  sql: string;
  readonly answer: Promise<unknown>;
  readonly resolve: (answer: Promise<unknown>) => void;
}

/** SQL that puts a connection back as it was when it opened. */
export interface Resets {
  readonly role: string;
  readonly all: string;
}

export interface ConnectionOptions {
  readonly prepare: boolean;
  readonly limits: Limits;
  readonly resets?: Resets;
  readonly onLend?: (loan: Loan) => void;
}

/** A pooled `pg` client in pipeline mode, for the length of one transaction. */
export class Connection implements Driver<Transaction> {
  statements = 0;
  /** A prepared statement failed in a way that preparing it afresh might mend. */
  mayBeStale = false;
  readonly #client: pg.PoolClient;
  readonly #options: ConnectionOptions;
  readonly #watchdog: NodeJS.Timeout | undefined;
  #commands: Commands | undefined;
  #inFlight = 0;
  #destroyed = false;
  /** Users' code has run statements since the last reset, and any statement may change a setting. */
  #tainted = false;
  #fault: unknown;

  constructor(client: pg.PoolClient, options: ConnectionOptions) {
    const { timeoutMs } = options.limits;
    this.#client = client;
    this.#options = options;
    // A network that drops packets gives no error, only silence.
    if (timeoutMs) this.#watchdog = setTimeout(() => this.#destroy(), timeoutMs + SILENCE_GRACE_MS);
  }

  async execute(sql: string, parameters: unknown[]): Promise<readonly unknown[]> {
    return (await this.send(sql, parameters)).rows;
  }

  // Postgres answers each message apart, and waking for an answer costs more than most statements do.
  command(sql: string): Promise<unknown> {
    this.statements++;
    if (this.#commands) {
      this.#commands.sql += `; ${sql}`;
      return this.#commands.answer;
    }
    let resolve: Commands['resolve'] = () => {};
    const answer = new Promise((settle) => (resolve = settle));
    this.#commands = { sql, answer, resolve };
    process.nextTick(() => this.#sendCommands());
    return answer;
  }

  send(text: string, values: unknown[] = []): Promise<pg.QueryResult> {
    this.#sendCommands();
    this.statements++;
    return this.#write(text, values);
  }

  begin(session: Session<Transaction>): void {
    session.queue(`begin isolation level read committed; ${setLocal(this.#options.limits)}`);
  }

  async commit(session: Session<Transaction>): Promise<void> {
    if (this.#fault) throw this.#fault;
    // In one message, so that a pooler cannot hand the connection on between the two.
    const sql = this.#tainted ? `commit; ${this.#options.resets?.all}` : 'commit';
    const [answer] = await Promise.allSettled([this.send(sql)]);
    await session.drain();
    if (answer.status === 'rejected') throw classify(answer.reason);
    // After a failed statement Postgres answers a commit with a rollback, and no error.
    if ([answer.value].flat()[0]?.command !== 'COMMIT') throw aborted();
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
    const loan = new Loan(this, shared);
    this.#options.onLend?.(loan);
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise<Result>((resolve, reject) => {
        timer = setTimeout(() => {
          this.#destroy();
          reject(timedOut(timeoutMs));
        }, timeoutMs);
        loan.run(use).then(resolve, reject);
      });
    } catch (error) {
      throw loan.fault ?? error;
    } finally {
      loan.end();
      this.#tainted ||= loan.isUsed;
      clearTimeout(timer);
    }
  }

  /** A lone handler's settings last until the commit, for its deferred triggers. Its role never does. */
  reclaim(session: Session<Transaction>, { shared }: Terms): void {
    const { resets, limits } = this.#options;
    if (!this.#tainted || !resets) return;
    if (!shared) return session.queue(resets.role);
    session.queue(`${resets.all}; ${setLocal({ ...limits, lockTimeoutMs: SHARED_LOCK_TIMEOUT_MS })}`);
    this.#tainted = false;
  }

  /** Returns the client to its pool, or drops it unless it is known to be outside any transaction. */
  release(): void {
    clearTimeout(this.#watchdog);
    const reusable = !this.#destroyed && this.#inFlight === 0 && this.#client.getTransactionStatus() === 'I';
    this.#client.release(!reusable);
  }

  #sendCommands(): void {
    const commands = this.#commands;
    this.#commands = undefined;
    commands?.resolve(this.#write(commands.sql, []));
  }

  async #write(text: string, values: unknown[]): Promise<pg.QueryResult> {
    this.#watchdog?.refresh();
    const { stream } = this.#client.connection;
    // Statements sent in one turn of the event loop share a packet.
    if (!stream.writableCorked) {
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    const name = this.#options.prepare && values.length > 0 ? nameOf(text) : undefined;
    this.#inFlight++;
    try {
      return await this.#client.query({ name, text, values });
    } catch (error) {
      if (name && MAY_BE_STALE.test(sqlStateOf(error) ?? '')) this.mayBeStale = true;
      throw error;
    } finally {
      this.#inFlight--;
    }
  }

  #destroy(): void {
    this.#destroyed = true;
    this.#client.connection.stream.destroy();
  }
}

function setLocal(limits: Limits): string {
  return settingsFor(limits)
    .map(([name, value]) => `set local ${name} = ${value}`)
    .join('; ');
}

function nameOf(sql: string): string | undefined {
  if (!statementNames.has(sql) && statementNames.size < MAX_PREPARED_STATEMENTS) {
    statementNames.set(sql, createHash('sha256').update(sql).digest('base64url').slice(0, 20));
  }
  return statementNames.get(sql);
}
