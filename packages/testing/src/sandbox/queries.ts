import type pg from 'pg';
import { connect, queryOnce } from '../stack/postgres.ts';

const READS = /^\s*select\b/i;

/** Gives each statement a clean session. Connecting costs ten times a small query, so a wait's reads keep theirs. */
export class Queries {
  readonly #idle = new Map<string, pg.Client[]>();
  #waits = 0;

  async run<Row>(url: string, sql: string, params: readonly unknown[] = []): Promise<Row[]> {
    if (this.#waits === 0 || !READS.test(sql)) return queryOnce(url, sql, params);
    const client = (await this.#takeIdle(url)) ?? (await connect(url));
    try {
      return (await client.query<Row & pg.QueryResultRow>(sql, [...params])).rows;
    } finally {
      if (this.#waits === 0) await client.end();
      else this.#idle.set(url, [...(this.#idle.get(url) ?? []), client]);
    }
  }

  async during<Value>(wait: () => Promise<Value>): Promise<Value> {
    this.#waits++;
    try {
      return await wait();
    } finally {
      if (--this.#waits === 0) {
        const clients = [...this.#idle.values()].flat();
        this.#idle.clear();
        await Promise.all(clients.map((client) => client.end()));
      }
    }
  }

  /** A test may have cut the connection since. */
  async #takeIdle(url: string): Promise<pg.Client | undefined> {
    const client = this.#idle.get(url)?.pop();
    return client?.query('discard all').then(
      () => client,
      () => client.end().then(() => undefined),
    );
  }
}
