import { randomUUID } from 'node:crypto';
import { QuadrilleError } from '@quadrille/core';
import type pg from 'pg';
import { rowsFrom } from './client.ts';

const TICKET = /^select 'quadrille ([\w-]+)'/;
const EMPTY: pg.QueryResult = { command: 'SELECT', rowCount: 0, oid: 0, fields: [], rows: [] };

interface Statement {
  readonly sql: string;
  readonly parameters: unknown[];
  rows?: Promise<unknown[]>;
}

/**
 * Runs a statement on the connection of a Prisma transaction, as `pg` would. Prisma's raw queries convert values,
 * refuse some column types and hide errors' codes. So Prisma gets a ticket to run, and the client runs the statement
 * in its place. Going around Prisma would not do: a statement could then follow Prisma's rollback, and be kept.
 */
export class Tunnel {
  static readonly #ofPool = new WeakMap<pg.Pool, Tunnel>();
  readonly #waiting = new Map<string, Statement>();
  readonly #clients = new WeakSet<pg.ClientBase>();

  static into(pool: pg.Pool): Tunnel {
    const known = Tunnel.#ofPool.get(pool);
    if (known) return known;
    const tunnel = new Tunnel();
    Tunnel.#ofPool.set(pool, tunnel);
    pool.on('acquire', (client) => tunnel.#attach(client));
    return tunnel;
  }

  async send(
    sql: string,
    parameters: unknown[],
    run: (ticket: string) => PromiseLike<unknown>,
  ): Promise<unknown[]> {
    const id = randomUUID();
    const statement: Statement = { sql, parameters };
    this.#waiting.set(id, statement);
    try {
      await run(`select 'quadrille ${id}'`);
    } finally {
      this.#waiting.delete(id);
    }
    if (statement.rows) return statement.rows;
    throw new QuadrilleError(
      'INVALID_CONFIGURATION',
      'This Prisma client does not use the pool that prismaAdapter() was given. Give the same pg.Pool to it and to PrismaPg.',
    );
  }

  #attach(client: pg.ClientBase): void {
    if (this.#clients.has(client)) return;
    this.#clients.add(client);
    const query = client.query.bind(client);
    const swap = (...given: [Partial<pg.QueryConfig> | undefined, ...unknown[]]): unknown => {
      const statement = this.#waiting.get(TICKET.exec(given[0]?.text ?? '')?.[1] ?? '');
      if (!statement) return Reflect.apply(query, undefined, given);
      statement.rows = rowsFrom(client, statement.sql, statement.parameters);
      return Promise.allSettled([statement.rows]).then(() => EMPTY);
    };
    Object.assign(client, { query: swap });
  }
}
