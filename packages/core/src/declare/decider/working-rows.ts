import { isDeepStrictEqual } from 'node:util';
import type { Rows } from './decider.ts';

export type Complain = (mistake: string) => Error;

/** What `load` read, and what the decisions so far have made of it. */
export class WorkingRows {
  readonly #loaded: ReadonlyMap<string, unknown>;
  readonly #current = new Map<string, unknown>();
  readonly #complain: Complain;

  constructor(keys: ReadonlySet<string>, loaded: ReadonlyMap<string, unknown>, complain: Complain) {
    if (!(loaded instanceof Map))
      throw complain('has a "load" that returned no Map. Return new Map(rows.map((row) => [row.id, row])).');
    for (const [key, row] of loaded) {
      if (!keys.has(key))
        throw complain(
          `has a "load" that returned the ${typeof key} ${String(key)}, which is not among its "keys". Use each key as it was given.`,
        );
      requireCopyable(row, complain);
    }
    this.#loaded = loaded;
    this.#complain = complain;
  }

  /** Gives one saga copies of its rows. Later sagas see what it did to them only after `keep`. */
  draft(keys: readonly string[]): { readonly rows: Rows<unknown>; keep(): void } {
    const copies = new Map<string, unknown>();
    const requireNamed = (key: string): void => {
      if (!copies.has(key) && !keys.includes(key))
        throw this.#complain(`used the row ${JSON.stringify(key)}, which its "keys" did not name. Add it.`);
    };
    return {
      rows: {
        get: (key) => {
          requireNamed(key);
          if (!copies.has(key))
            copies.set(key, copyOf((this.#current.has(key) ? this.#current : this.#loaded).get(key)));
          return copies.get(key);
        },
        set: (key, row) => {
          requireNamed(key);
          requireCopyable(row, this.#complain);
          copies.set(key, row);
        },
      },
      keep: () => {
        for (const [key, row] of copies) this.#current.set(key, row);
      },
    };
  }

  /** Those of `keys` whose rows differ from what was loaded. */
  changed(keys: readonly string[]): Map<string, unknown> {
    const changed = new Map<string, unknown>();
    for (const key of keys) {
      const row = this.#current.get(key);
      if (this.#current.has(key) && differs(row, this.#loaded.get(key))) changed.set(key, row);
    }
    return changed;
  }
}

/** A row that changed mostly has another number or string in some field, which is far quicker to find. */
function differs(row: unknown, loaded: unknown): boolean {
  if (isObject(row) && isObject(loaded)) {
    for (const field in row) if (!isObject(row[field]) && !Object.is(row[field], loaded[field])) return true;
  }
  return !isDeepStrictEqual(row, loaded);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

const COPIED: ReadonlySet<unknown> = new Set([Array, Date, Map, Set].map((kind) => kind.prototype));

function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  // A test runner's sandbox has an `Object` of its own.
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

function requireCopyable(row: unknown, complain: Complain): void {
  if (typeof row !== 'object' || row === null || isPlain(row) || COPIED.has(Object.getPrototypeOf(row)))
    return;
  throw complain(
    `has a row of the class ${row.constructor.name}, which cannot be copied for each saga. Use plain data, as in { ...row }.`,
  );
}

/** A field of any other class, such as a decimal, counts as one value: to be replaced, not changed. */
function copyOf(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (isPlain(value)) {
    const copy: Record<string, unknown> = { ...value };
    for (const field in copy) if (typeof copy[field] === 'object') copy[field] = copyOf(copy[field]);
    return Object.getPrototypeOf(value) === null ? Object.setPrototypeOf(copy, null) : copy;
  }
  if (Array.isArray(value)) return value.map(copyOf);
  if (value instanceof Date) return new Date(value);
  if (value instanceof Set) return new Set([...value].map(copyOf));
  if (value instanceof Map) return new Map([...value].map(([key, each]) => [key, copyOf(each)]));
  return Buffer.isBuffer(value) ? Buffer.from(value) : value;
}
