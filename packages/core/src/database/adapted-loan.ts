import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { MaybePromise } from '../declare/handler.ts';
import type { DatabaseAdapter } from './adapter.ts';
import { borrowedDriver } from './borrowed.ts';
import { NestedHandlers } from './caller-settings.ts';
import { closed } from './errors.ts';
import { LINGER_MS, objectionToEnding } from './loan.ts';
import type { Driver } from './session.ts';

/**
 * What users' code does with an adapter's transaction. Quadrille sees the calls that it makes, such as `cancel`.
 * Through `watch` it also sees that code's own statements, though never their answers.
 */
export class AdaptedLoan<Tx> {
  /** What users' code is given. */
  readonly tx: Tx;
  /** Why the transaction cannot commit, even if the code caught the error. */
  #fault: unknown;
  readonly #query: (sql: string, parameters: unknown[]) => Promise<readonly unknown[]>;
  readonly #nested = new NestedHandlers();
  /** The statements and handlers that calls have under way. */
  readonly #pending = new Set<Promise<unknown>>();
  #phase: 'running' | 'returned' | 'over' = 'returned';
  /** How many statements came after the code had returned. */
  #late = 0;

  constructor(adapter: DatabaseAdapter<Tx>, tx: Tx) {
    this.#query = async (sql, parameters) =>
      this.#phase === 'over' ? Promise.reject(closed()) : adapter.query(tx, sql, parameters);
    this.tx = adapter.watch ? adapter.watch(tx, (sql, parameters) => this.#see(sql, parameters)) : tx;
  }

  async run<Result>(use: (tx: Tx) => MaybePromise<Result>): Promise<Result> {
    this.#phase = 'running';
    let result: Result;
    try {
      result = await use(this.tx);
    } catch (error) {
      throw this.#fault ?? error;
    } finally {
      this.#phase = 'returned';
      while (this.#pending.size > 0) await Promise.allSettled(this.#pending).then(() => nextTurn());
    }
    if (this.#fault) throw this.#fault;
    return result;
  }

  /** Lends it on to a handler that a call has set off, such as `cancel.run`. That starts with its caller's settings. */
  lendOn<Result>(use: (tx: Tx) => MaybePromise<Result>): Promise<Result> {
    return this.#nested.run(this.#query, () => use(this.tx));
  }

  /** Drives the transaction for one call from users' code. */
  driverForCall(): Driver<Tx> {
    const inOrder = borrowedDriver(this.tx, this.#query);
    const execute: Driver<Tx>['execute'] = async (sql, parameters) => {
      this.#admit();
      return this.#track(inOrder.execute(sql, parameters));
    };
    return {
      ...inOrder,
      execute,
      lend: (use, terms) => this.#track(inOrder.lend(() => this.lendOn(use), terms)),
    };
  }

  /** Refuses every statement from now on, and returns what forbids a commit. */
  async end(): Promise<unknown> {
    // Code that was not awaited gets to finish first. A rejection that nobody hears would end the process.
    for (let seen = 0; seen < this.#late;) {
      seen = this.#late;
      await this.#query('select 1', []).catch(() => {});
      await sleep(LINGER_MS);
    }
    this.#phase = 'over';
    return this.#fault;
  }

  #see(sql: string, parameters: readonly unknown[]): void {
    this.#admit();
    const objection = objectionToEnding(sql);
    this.#fault ??= objection;
    if (objection) throw objection;
    this.#nested.saveBefore(sql, parameters);
  }

  #admit(): void {
    if (this.#phase === 'over') throw closed();
    if (this.#phase === 'running') return;
    this.#late++;
    this.#fault ??= closed();
  }

  #track<Result>(work: Promise<Result>): Promise<Result> {
    const done = (): unknown => this.#pending.delete(work);
    this.#pending.add(work);
    work.then(done, done);
    return work;
  }
}
