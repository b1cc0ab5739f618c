import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import type { MaybePromise, QueryResult, Transaction } from '../declare/handler.ts';
import { NestedHandlers } from './caller-settings.ts';
import { aborted, closed, endedByHandler, faultIn, NeedsOwnTransaction } from './errors.ts';
import type { Driver } from './session.ts';
import { piecesOf } from './sql-script.ts';

/** How long code that was not awaited gets to show itself with another statement. */
export const LINGER_MS = 250;

const ONE_PLAIN_STATEMENT = /^\s*(select|insert|update|delete|with)\s[^;]*$/i;
const ENDS = /^(commit|end|abort|prepare transaction|rollback(?!( work| transaction)? to ))\b/;
/** What leaves nothing behind for the next handler but rows, locks, and settings that can be reset. */
const SHAREABLE =
  /^(\(|(select|insert|update|delete|merge|with|values|table|call|do|lock|notify|explain|show|reset)\b|set (?!constraints|transaction))/;
/** What makes a temporary table, or a cursor that outlives its transaction. */
const SESSION_OBJECT =
  /\b((create|replace|global|local|into)\s+temp(orary)?\s+[\w"]|pg_temp\.|with\s+hold\b)/i;
const SAVEPOINT = /^(savepoint|release|rollback)\b.* ([^ ?]+)$/;

export interface Lender {
  send(sql: string, parameters?: unknown[]): Promise<pg.QueryResult>;
  /** Keeps the transaction from committing. */
  spoil(fault: unknown): void;
}

/** The error for SQL that would end the transaction. */
export function objectionToEnding(sql: string): Error | undefined {
  if (ONE_PLAIN_STATEMENT.test(sql)) return undefined;
  for (const { text } of piecesOf(sql, () => false)) {
    const [ending] = ENDS.exec(text) ?? [];
    if (ending) return endedByHandler(ending.toUpperCase());
  }
  return undefined;
}

/** One use of a transaction by users' code. Whatever that code does, it commits whole or not at all. */
export class Loan {
  readonly tx: Transaction = { query: (sql, parameters) => this.#query(sql, parameters) };
  /** Why the transaction cannot commit, even if the code caught the error. */
  fault: unknown;
  /** It may have left on the connection what a commit does not take away. */
  leavesObjects = false;
  readonly #lender: Lender;
  readonly #shared: boolean;
  readonly #savepoints: string[] = [];
  readonly #nested = new NestedHandlers();
  #phase: 'running' | 'returned' | 'over' = 'running';
  #sent = 0;
  #inFlight = 0;
  #overlapped = false;
  #last: Promise<unknown> | undefined;

  constructor(lender: Lender, shared: boolean) {
    this.#lender = lender;
    this.#shared = shared;
  }

  get isUsed(): boolean {
    return this.#sent > 0;
  }

  async run<Result>(use: (tx: Transaction) => MaybePromise<Result>): Promise<Result> {
    const result = await use(this.tx);
    this.#phase = 'returned';
    // Of two statements that were answered together, the other's code may not have woken yet.
    if (this.#overlapped && this.#inFlight === 0) await nextTurn();
    if (this.#inFlight > 0) await this.#linger();
    if (this.fault) throw this.fault;
    return result;
  }

  /** For one call of `cancel` or `resolve`, which lends the transaction on to the handlers that it sets off. */
  sublet(): Pick<Driver<Transaction>, 'lend' | 'disown'> {
    let wasUsed = false;
    return {
      lend: (use) => {
        const sent = this.#sent;
        return this.#lendOn(use).finally(() => (wasUsed ||= this.#sent > sent));
      },
      disown: (fault) => {
        if (wasUsed) this.fault ??= fault || aborted();
      },
    };
  }

  end(): void {
    this.#phase = 'over';
  }

  #lendOn<Result>(use: (tx: Transaction) => MaybePromise<Result>): Promise<Result> {
    return this.#nested.run(
      async (sql, parameters) =>
        this.#phase === 'over' ? Promise.reject(closed()) : (await this.#lender.send(sql, parameters)).rows,
      () => use(this.tx),
    );
  }

  /** A lone statement that nobody awaited is whole. If another follows, there is no telling how many remain. */
  async #linger(): Promise<void> {
    if (this.#shared) throw new NeedsOwnTransaction('it returned before its statements were answered');
    for (let seen = 0; seen < this.#sent;) {
      seen = this.#sent;
      await this.#last?.catch(() => {});
      await sleep(LINGER_MS);
    }
  }

  #query<Row extends object>(sql: string, parameters?: unknown[]): Promise<QueryResult<Row>> {
    if (this.#phase === 'over') {
      this.#lender.spoil(closed());
      return Promise.reject(closed());
    }
    // It still runs, and is rolled back. A rejection that nobody hears would end the process.
    if (this.#phase === 'returned') this.fault ??= closed();
    this.leavesObjects ||= SESSION_OBJECT.test(sql);
    const objection =
      ONE_PLAIN_STATEMENT.test(sql) && !this.leavesObjects ? undefined : this.#objectionTo(sql);
    this.fault ??= objection;
    this.#nested.saveBefore(sql, parameters);
    const result = objection ? Promise.reject(objection) : this.#lender.send(sql, parameters);
    this.#sent++;
    this.#overlapped ||= this.#inFlight > 0;
    this.#inFlight++;
    this.#last = result;
    const answer: Promise<pg.QueryResult> = result.then(
      (rows) => {
        this.#inFlight--;
        return rows;
      },
      (error: unknown) => {
        this.#inFlight--;
        this.fault ??= faultIn(error) ?? (this.#phase === 'running' ? undefined : error);
        // V8 finds the functions that await a promise only while it has one listener, so ours is added after.
        if (error instanceof Error && error !== objection) Error.captureStackTrace(error);
        answer.catch(() => {});
        throw error;
      },
    );
    return answer;
  }

  #objectionTo(sql: string): Error | undefined {
    const ending = objectionToEnding(sql);
    if (ending || !this.#shared) return ending;
    if (this.leavesObjects) return new NeedsOwnTransaction('it made a temporary table or a cursor');
    for (const { text } of piecesOf(sql, () => false)) {
      if (!SHAREABLE.test(text) && !this.#isOwnSavepoint(text))
        return new NeedsOwnTransaction(`it ran "${text.slice(0, 40)}"`);
    }
    return undefined;
  }

  /** A name that this code has not set could be a neighbour's. */
  #isOwnSavepoint(statement: string): boolean {
    const [, verb, name = ''] = SAVEPOINT.exec(statement) ?? [];
    if (verb === 'savepoint') return this.#savepoints.push(name) > 0;
    const depth = this.#savepoints.lastIndexOf(name);
    if (depth >= 0) this.#savepoints.length = verb === 'release' ? depth : depth + 1;
    return depth >= 0;
  }
}
