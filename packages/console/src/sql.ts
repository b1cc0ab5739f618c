import type { Postgres } from '@quadrille/core/internal/database';

/** Its `queue` sends a statement without waiting for it, so that Postgres and this process work at once. */
export type Transaction = ReturnType<Postgres['join']>;

const LAST_MOMENT = Date.parse('9999-12-31T23:59:59.999Z');

/** A time that Postgres and RFC 3339 can both hold, whatever a record claimed. */
export function iso(milliseconds: number): string {
  return new Date(Math.min(Math.max(milliseconds || 0, 0), LAST_MOMENT)).toISOString();
}

/** A `where` clause made of the conditions whose values were given. */
export class Conditions {
  readonly parameters: unknown[] = [];
  readonly #parts: string[] = [];

  /** Each `?` stands for one value. Nothing is added if any is undefined. */
  add(condition: string, ...values: unknown[]): this {
    if (values.includes(undefined)) return this;
    this.#parts.push(condition.replaceAll('?', () => this.bind(values.shift())));
    return this;
  }

  bind(value: unknown): string {
    return `$${this.parameters.push(value)}`;
  }

  get sql(): string {
    return this.#parts.join(' and ') || 'true';
  }
}

/** SQL for a column as RFC 3339 text. */
export function isoOf(column: string): string {
  return `to_char(${column} at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;
}
