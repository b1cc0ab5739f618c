import { type Key, rowIdOf } from '../../store/states.ts';

/** Rows by their key. It looks one up without building a string, which a group does thousands of times. */
export class KeyMap<Row extends Key> {
  readonly #byHandler = new Map<string, Map<string, Row>>();

  constructor(rows: readonly Row[] = []) {
    for (const row of rows) this.put(row);
  }

  get(key: Key): Row | undefined {
    return this.#byHandler.get(key.handler)?.get(rowIdOf(key));
  }

  put(row: Row): void {
    const rows = this.#byHandler.get(row.handler) ?? new Map<string, Row>();
    this.#byHandler.set(row.handler, rows.set(rowIdOf(row), row));
  }

  all(): Row[] {
    return [...this.#byHandler.values()].flatMap((rows) => [...rows.values()]);
  }
}
