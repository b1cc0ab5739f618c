import type { MaybePromise } from '../declare/handler.ts';
import { Unavailable } from '../errors.ts';
import type { Habit } from './convoy/habit.ts';
import { aborted, classify, contentionIn, DatabaseUnavailable, sqlStateOf, timedOut } from './errors.ts';

/** The terms on which users' code gets a transaction. */
export interface Terms {
  readonly timeoutMs: number;
  /** Other sagas' handlers run in it too. */
  readonly shared?: boolean;
  /** How long each of those may wait for a lock. */
  readonly lockTimeoutMs?: number;
}

/** One handler in a convoy. A result that is `refused` has its writes rolled back. */
export interface Rider<Tx> {
  readonly use: (tx: Tx) => MaybePromise<unknown>;
  readonly refused?: (result: unknown) => boolean;
}

/** Runs of one function, whose statements may share a round trip. */
export interface ConvoyPlan<Tx> {
  readonly riders: readonly Rider<Tx>[];
  readonly habit: Habit;
  /** Told which rider any failure from now on is due to. */
  readonly onTurn: (position: number) => void;
}

/** An open transaction, as `pg` or an adapter provides it. */
export interface Driver<Tx> {
  /** Statements run in the order given, whether or not the caller waits for each. */
  execute(sql: string, parameters: unknown[]): Promise<readonly unknown[]>;
  /** The same for one statement whose rows nobody reads, where that is cheaper. */
  command?(sql: string, parameters: unknown[]): Promise<unknown>;
  /** The same for a function that is called for its effect, which can share a statement with the driver's own calls. */
  call?(expression: string, parameters: unknown[]): Promise<unknown>;
  /** How many statements the transaction has run, where the driver sees them all. */
  readonly statements?: number;
  /** Gives users' code a `tx`, and settles only when that code can no longer use it. */
  lend<Result>(use: (tx: Tx) => MaybePromise<Result>, terms: Terms): Promise<Result>;
  /** The same for one or more of the riders, from the first on. */
  lendToConvoy?(session: Session<Tx>, plan: ConvoyPlan<Tx>, terms: Terms): Promise<unknown[]>;
  /** Where the transaction is a caller's, keeps it from committing what the code that it was lent to has written. */
  disown?(fault: unknown): MaybePromise<void>;
  /** Makes the transaction fit for whoever comes after the code that it was lent to. */
  reclaim?(session: Session<Tx>, terms: Terms): MaybePromise<void>;
}

/** Runs SQL: a transaction, or the database itself for a statement that stands alone. */
export interface Queryable {
  query<Row>(sql: string, parameters?: unknown[]): Promise<Row[]>;
}

const ABORTED = '25P02';

/** Quadrille's side of a transaction. Its errors tell an outage or a deadlock from a fault. */
export class Session<Tx> implements Queryable {
  /** False for a transaction that the caller opened, whose commit Quadrille never sees. */
  readonly owned: boolean;
  readonly beforeCommit: (() => void)[];
  readonly afterCommit: (() => void)[];
  /** Set on a session that users' code has joined: the one that will commit. */
  readonly outer: Session<Tx> | undefined;
  readonly #driver: Driver<Tx>;
  #queued: Promise<unknown> = Promise.resolve();
  #failure: { error: unknown } | undefined;
  #savepoints = 0;

  constructor(driver: Driver<Tx>, owned: boolean, outer?: Session<Tx>) {
    this.#driver = driver;
    this.owned = owned;
    this.outer = outer;
    this.beforeCommit = outer?.beforeCommit ?? [];
    this.afterCommit = outer?.afterCommit ?? [];
  }

  get statements(): number | undefined {
    return this.#driver.statements;
  }

  /** How many handlers have had a savepoint. */
  get savepoints(): number {
    return this.#savepoints;
  }

  /** The same transaction, reached through the `tx` that users' code was lent. */
  through(driver: Driver<Tx>): Session<Tx> {
    return new Session(driver, this.owned, this);
  }

  async query<Row>(sql: string, parameters: unknown[] = []): Promise<Row[]> {
    try {
      return (await this.#driver.execute(sql, parameters)) as Row[];
    } catch (error) {
      throw this.#failure?.error ?? explain(error);
    }
  }

  /** Sends a statement without waiting for it. If it fails, the transaction does. */
  queue<Row>(sql: string, parameters: unknown[] = [], onRows?: (rows: Row[]) => void): void {
    const command = onRows ? undefined : this.#driver.command?.(sql, parameters);
    this.#follow(command ?? this.#driver.execute(sql, parameters), onRows);
  }

  /** The same for a function that is called for its effect. */
  queueCall(expression: string, parameters: unknown[]): void {
    const driver = this.#driver;
    this.#follow(driver.call?.(expression, parameters) ?? driver.execute(`select ${expression}`, parameters));
  }

  /** Waits for every queued statement, and throws the first one's error. */
  async drain(): Promise<void> {
    await this.#queued;
    if (this.#failure) throw this.#failure.error;
  }

  /** Runs users' code. What it throws is rethrown, unless the database was the real cause. */
  lend<Result>(use: (tx: Tx) => MaybePromise<Result>, terms: Terms): Promise<Result> {
    return this.#explaining(() => this.#driver.lend(use, terms), terms);
  }

  /** Like `lend`, where more follows in the transaction. A result that is `refused` has its writes rolled back. */
  async lendToHandler<Result>(
    use: (tx: Tx) => MaybePromise<Result>,
    terms: Terms,
    refused?: (result: Result) => boolean,
  ): Promise<Result> {
    const savepoint = refused && this.nameSavepoint();
    if (savepoint) this.queue(savepoint);
    const result = await this.lend(use, terms);
    if (refused?.(result)) this.queue(`rollback to ${savepoint}`);
    await this.#driver.reclaim?.(this, terms);
    return result;
  }

  /** Like `lendToHandler`, for as many of the riders as can go together. Returns their results, and starts no others. */
  async lendToConvoy(plan: ConvoyPlan<Tx>, terms: Terms): Promise<unknown[]> {
    const driver = this.#driver;
    const [first] = plan.riders;
    const lendToConvoy = driver.lendToConvoy?.bind(driver);
    if (!lendToConvoy) return first ? [await this.lendToHandler(first.use, terms, first.refused)] : [];
    const results = await this.#explaining(() => lendToConvoy(this, plan, terms), terms);
    await driver.reclaim?.(this, terms);
    return results;
  }

  /**
   * The statement that sets a new savepoint. If they had one name, a savepoint that failed in an aborted
   * transaction would let the rollback reach an earlier handler's, and quietly take back its writes.
   */
  nameSavepoint(): string {
    return `savepoint quadrille_handler_${++this.#savepoints}`;
  }

  /** For work that failed after its handler had begun. A caller that caught the error would commit half of it. */
  async disown(fault: unknown): Promise<void> {
    await this.#driver.disown?.(fault);
  }

  #follow<Row>(answer: Promise<unknown>, onRows?: (rows: Row[]) => void): void {
    this.#queued = answer.then(
      (rows) => onRows?.(rows as Row[]),
      (error: unknown) => void (this.#failure ??= { error: explain(error) }),
    );
  }

  async #explaining<Result>(lend: () => Promise<Result>, { timeoutMs }: Terms): Promise<Result> {
    const began = performance.now();
    try {
      return await lend();
    } catch (error) {
      if (error instanceof DatabaseUnavailable) throw error;
      if (this.#failure?.error instanceof Unavailable) throw this.#failure.error;
      if (performance.now() - began >= timeoutMs) throw timedOut(timeoutMs, error);
      throw contentionIn(error) ?? (await this.#outage()) ?? error;
    }
  }

  // A refused connection in a handler's error may be to any server. Only asking ours can tell.
  async #outage(): Promise<DatabaseUnavailable | undefined> {
    const error: unknown = await this.#driver.execute('select 1', []).catch(classify);
    return error instanceof DatabaseUnavailable ? error : undefined;
  }
}

function explain(error: unknown): unknown {
  return sqlStateOf(error) === ABORTED ? aborted(error) : classify(error);
}
