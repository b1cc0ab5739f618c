import pg from 'pg';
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

const preparedOn = new WeakMap<pg.Connection, Set<string>>();

/**
 * Statements that Postgres answers in one message, since waking for an answer costs more than most
 * statements do. After one that fails it runs no more of them, and they all fail with that error.
 */
export class Batch extends pg.Query implements Listener {
  readonly #statements: Statement[] = [];
  /** Those with a value that cannot be sent fail with the answer, so that one that nobody awaited is seen in flight. */
  readonly #unsent: (() => void)[] = [];
  #prepared = new Set<string>();
  #answered = 0;

  constructor() {
    super('');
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
    preparedOn.set(connection, (this.#prepared = preparedOn.get(connection) ?? this.#prepared));
    for (const { text, name = '', values, rows } of this.#statements) {
      if (!this.#prepared.has(name)) {
        // A statement that has never succeeded may have been prepared all the same.
        if (name) connection.close({ type: 'S', name }, true);
        connection.parse({ text, name, types: [] }, true);
      }
      connection.bind({ statement: name, values }, true);
      if (rows) connection.describe({ type: 'P' }, true);
      connection.execute(null, true);
    }
    connection.sync();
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
    if (statement?.name) this.#prepared.add(statement.name);
  }

  handleEmptyQuery(): void {
    this.#answered++;
  }

  handleReadyForQuery(): void {
    for (const statement of this.#statements) succeed(statement);
    for (const fail of this.#unsent) fail();
  }

  handleError(error: unknown): void {
    // Outside a transaction, a statement that has been answered can still fail as it commits.
    const failed = Math.min(this.#answered, this.#statements.length - 1);
    for (const [position, statement] of this.#statements.entries()) {
      if (position < failed) succeed(statement);
      else statement.reject(error);
    }
    for (const fail of this.#unsent) fail();
  }
}

function succeed({ rows, resolve }: Statement): void {
  if (rows) rows.handleReadyForQuery();
  else resolve();
}
