import pg from 'pg';
import { serialize } from 'pg-protocol';
import { type Value, valueOf } from './parameters.ts';

/** What `pg` calls on a query as Postgres answers it, which its types leave out. */
interface Listener {
  handleRowDescription(message: unknown): void;
  handleDataRow(message: unknown): void;
  handleCommandComplete(message: unknown): void;
  handleEmptyQuery(): void;
  handleReadyForQuery(): void;
  handleError(error: unknown): void;
}

interface Statement {
  readonly text: string;
  readonly name: string | undefined;
  readonly values: Value[];
  /** Absent where nobody reads the rows. */
  readonly rows: Listener | undefined;
  readonly resolve: (result?: pg.QueryResult) => void;
  readonly reject: (error: unknown) => void;
}

/** Told once that a batch is over. `preparedFailure` is the error, if a prepared statement met one. */
type OnEnd = (preparedFailure?: unknown) => void;

const DESCRIBE = serialize.describe({ type: 'P' });
const preparedOn = new WeakMap<pg.Connection, Set<string>>();

/**
 * Statements that Postgres answers in one message, since waking for an answer costs more than most
 * statements do. After one that fails it runs no more of them, and they all fail with that error.
 */
export class Batch extends pg.Query implements Listener {
  readonly #statements: Statement[] = [];
  /** Those with a value that cannot be sent fail with the answer, so that one that nobody awaited is seen in flight. */
  readonly #unsent: (() => void)[] = [];
  #onEnd: OnEnd | undefined;
  #prepared: Set<string> | undefined;
  #answered = 0;

  constructor(onEnd: OnEnd) {
    super('');
    this.#onEnd = onEnd;
  }

  /** One with a `name` is prepared once for each connection. */
  add(
    text: string,
    name: string | undefined,
    parameters: readonly unknown[],
    wantsRows: boolean,
  ): Promise<pg.QueryResult | undefined> {
    return new Promise((resolve, reject) => {
      let values: Value[];
      try {
        values = parameters.map(valueOf);
      } catch (error) {
        this.#unsent.push(() => reject(error));
        return;
      }
      const query = wantsRows && new pg.Query(text, (error, rows) => (error ? reject(error) : resolve(rows)));
      const rows = query ? (query as unknown as Listener) : undefined;
      this.#statements.push({ text, name, values, rows, resolve, reject });
    });
  }

  override submit = (connection: pg.Connection): void => {
    const prepared = (this.#prepared = preparedOn.get(connection) ?? new Set());
    preparedOn.set(connection, prepared);
    const messages: Buffer[] = [];
    for (const { text, name = '', values, rows } of this.#statements) {
      if (!prepared.has(name)) {
        // A statement that has never succeeded may have been prepared all the same.
        if (name) messages.push(serialize.close({ type: 'S', name }));
        messages.push(serialize.parse({ text, name }));
      }
      messages.push(serialize.bind({ statement: name, values }));
      if (rows) messages.push(DESCRIBE);
      messages.push(serialize.execute());
    }
    messages.push(serialize.sync());
    // One write, since each costs more than the message that it carries.
    if (connection.stream.writable) connection.stream.write(Buffer.concat(messages));
  };

  handleRowDescription(message: unknown): void {
    this.#statements[this.#answered]?.rows?.handleRowDescription(message);
  }

  handleDataRow(message: unknown): void {
    this.#statements[this.#answered]?.rows?.handleDataRow(message);
  }

  handleCommandComplete(message: unknown): void {
    const statement = this.#statements[this.#answered++];
    statement?.rows?.handleCommandComplete(message);
    if (statement?.name) this.#prepared?.add(statement.name);
  }

  handleEmptyQuery(): void {
    this.#answered++;
  }

  handleReadyForQuery(): void {
    for (const statement of this.#statements) succeed(statement);
    this.#end();
  }

  handleError(error: unknown): void {
    // Outside a transaction, a statement that has been answered can still fail as it commits.
    const failed = Math.min(this.#answered, this.#statements.length - 1);
    for (const [position, statement] of this.#statements.entries()) {
      if (position < failed) succeed(statement);
      else statement.reject(error);
    }
    this.#end(this.#statements.slice(failed).some(({ name }) => name) ? error : undefined);
  }

  #end(preparedFailure?: unknown): void {
    for (const fail of this.#unsent) fail();
    this.#onEnd?.(preparedFailure);
    this.#onEnd = undefined;
  }
}

function succeed({ rows, resolve }: Statement): void {
  if (rows) rows.handleReadyForQuery();
  else resolve();
}
