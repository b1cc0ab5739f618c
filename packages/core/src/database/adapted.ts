import type { MaybePromise } from '../declare/handler.ts';
import { AdaptedLoan } from './adapted-loan.ts';
import type { DatabaseAdapter } from './adapter.ts';
import { borrowedDriver } from './borrowed.ts';
import { type Database, DEFAULT_LIMITS, type Limits, settingsFor } from './database.ts';
import { classify, endedByHandler, NoConnection, sqlStateOf } from './errors.ts';
import { type Driver, Session } from './session.ts';

// A commit runs the query of a cursor WITH HOLD, and this query fails. So no commit succeeds until
// we have closed the cursor. A rollback drops it, which shows afterwards.
const GUARD_ERROR = 'only Quadrille may commit this transaction';
const DECLARE_GUARD = `declare quadrille_guard cursor with hold for select current_setting('${GUARD_ERROR}')`;
const RESTORE_ROLE = `select set_config('role', $1, true) from pg_cursors where name = 'quadrille_guard'`;
/** No transaction, no such cursor, no such savepoint. */
const ENDED = /^(25P01|34000|3B001)$/;

interface Lent<Tx> {
  readonly loan: AdaptedLoan<Tx>;
  /** Absent where the application opened the transaction. */
  readonly session?: Session<Tx>;
}

/** A user's own database library. Its pool is the user's to close. */
export class AdaptedDatabase<Tx> implements Database<Tx> {
  readonly isOpaque = true;
  readonly #adapter: DatabaseAdapter<Tx>;
  /** By the adapter's own `tx`, which may serve another transaction afterwards. */
  readonly #open = new Map<Tx, Lent<Tx>>();
  /** By the `tx` that `watch` made, which stays revoked. */
  readonly #watched = new WeakMap<object, Lent<Tx>>();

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
    let role = 'none';
    const guarded = async (session: Session<Tx>): Promise<Result> => {
      role = await prepare(session, limits);
      const result = await work(session);
      for (const hook of session.beforeCommit) hook();
      // An adapter does not show a commit that rolled back, so this also finds a swallowed error before it.
      session.queue('close quadrille_guard');
      await session.drain().catch(blameHandler);
      return result;
    };
    return this.#run(guarded, async (session) => {
      // Outside a transaction, the rows that come next would each commit by themselves.
      const guards = await session.query(RESTORE_ROLE, [role]).catch(blameHandler);
      await session.drain().catch(blameHandler);
      if (guards.length === 0) throw endedByHandler('COMMIT or ROLLBACK');
    });
  }

  join(tx: Tx): Session<Tx> {
    const lent = this.#open.get(tx) ?? this.#watched.get(Object(tx));
    if (!lent)
      return new Session(
        this.#driver(tx, (use) => this.#lendTheirs(tx, use)),
        false,
      );
    const driver = lent.loan.driverForCall();
    return lent.session?.through(driver) ?? new Session(driver, false);
  }

  async close(): Promise<void> {}

  async #run<Result>(
    work: (session: Session<Tx>) => Promise<Result>,
    reclaim?: Driver<Tx>['reclaim'],
  ): Promise<Result> {
    let failure: { error: unknown } | undefined;
    let isOpen = false;
    try {
      const { result, session } = await this.#adapter.transaction(async (tx) => {
        const loan = new AdaptedLoan(this.#adapter, tx);
        const opened = new Session({ ...this.#driver(tx, (use) => loan.run(use)), reclaim }, true);
        isOpen = true;
        this.#open.set(tx, { loan, session: opened });
        try {
          return {
            result: await this.#until({ loan, session: opened }, () => work(opened)),
            session: opened,
          };
        } catch (error) {
          failure = { error };
          // Nothing of ours may reach the connection after its rollback.
          await opened.drain().catch(() => {});
          throw error;
        } finally {
          this.#open.delete(tx);
        }
      });
      for (const hook of session.afterCommit) hook();
      return result;
    } catch (error) {
      if (failure) throw failure.error;
      throw isOpen ? classify(error) : new NoConnection(error);
    }
  }

  /** Runs a handler that a call has set off in a transaction of the application's. */
  #lendTheirs<Result>(tx: Tx, use: (tx: Tx) => MaybePromise<Result>): Promise<Result> {
    const loan = new AdaptedLoan(this.#adapter, tx);
    return this.#until({ loan }, () => loan.run(() => loan.lendOn(use)));
  }

  /** Keeps a loan open until `work` has settled. */
  async #until<Result>(lent: Lent<Tx>, work: () => Promise<Result>): Promise<Result> {
    const { loan } = lent;
    if (this.#adapter.watch) this.#watched.set(Object(loan.tx), lent);
    const [outcome] = await Promise.allSettled([work()]);
    const fault = await loan.end();
    if (outcome.status === 'rejected') throw outcome.reason;
    if (fault) throw fault;
    return outcome.value;
  }

  #driver(tx: Tx, lend: <Result>(use: (tx: Tx) => MaybePromise<Result>) => Promise<Result>): Driver<Tx> {
    const driver = borrowedDriver(tx, (sql, parameters) => this.#adapter.query(tx, sql, parameters));
    return { ...driver, lend: (use, terms) => driver.lend(() => lend(use), terms) };
  }
}

/** Sets the limits and the guard, and returns the role that the adapter gave the transaction. */
async function prepare<Tx>(session: Session<Tx>, limits: Limits): Promise<string> {
  const settings = settingsFor(limits).map(([name, ms]) => `set_config('${name}', '${ms}', true) as ${name}`);
  session.queue('set transaction isolation level read committed');
  session.queue(DECLARE_GUARD);
  const [found] = await session.query<{ role: string; mode: string }>(
    `select current_setting('role') as role, current_setting('transaction_read_only') as mode, ${settings.join(', ')}`,
  );
  if (found?.mode === 'on') throw new NoConnection("the adapter's connection is read-only");
  return found?.role ?? 'none';
}

function blameHandler(error: unknown): never {
  throw ENDED.test(sqlStateOf(error) ?? '') ? endedByHandler('COMMIT or ROLLBACK', error) : error;
}
