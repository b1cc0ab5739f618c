/** One row goes as plain parameters, since unpacking arrays would cost it more than the write does. */
export type Count = 'one' | 'many';

export function countOf(rows: readonly unknown[]): Count {
  return rows.length === 1 ? 'one' : 'many';
}

export function forEachCount<Made>(make: (count: Count) => Made): Record<Count, Made> {
  return { one: make('one'), many: make('many') };
}

/** A column's Postgres type, and its value in a row. */
type Column<Row> = readonly [type: string, valueOf: (row: Row) => unknown];

/** Rows that a statement takes as one parameter for each column. */
export class Rows<Row> {
  readonly #columns: (readonly [name: string, column: Column<Row>])[];

  constructor(columns: Record<string, Column<Row>>) {
    this.#columns = Object.entries(columns);
  }

  /** For a FROM clause, with parameters from `$first` on. The column `n` numbers the rows. */
  source(count: Count, first: number): string {
    const sources = this.#columns.map(([, [type]], index) => {
      const parameter = `$${first + index}::${type}`;
      if (count === 'one') return parameter;
      // One JSON value needs no escaping, as an array of them would.
      return type === 'json' ? `json_array_elements(${parameter})` : `unnest(${parameter}[])`;
    });
    const table =
      count === 'one'
        ? `(select ${sources.join(', ')}, 1)`
        : `rows from (${sources.join(', ')}) with ordinality`;
    return `${table} as given (${this.#columns.map(([name]) => name).join(', ')}, n)`;
  }

  parameters(count: Count, rows: readonly Row[]): unknown[] {
    return this.#columns.map(([, [type, valueOf]]) => {
      const values = rows.map((row) => valueOf(row));
      const value = count === 'one' ? values[0] : values;
      return type === 'json' ? JSON.stringify(value) : value;
    });
  }
}
