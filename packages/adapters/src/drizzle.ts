import { type DatabaseAdapter, QuadrilleError } from '@quadrille/core';
import { type NodePgDatabase, NodePgSession, NodePgTransaction } from 'drizzle-orm/node-postgres';
import type pg from 'pg';
import { rowsFrom, watched } from './client.ts';
import { pgAdapter } from './pg.ts';

/** What `db.transaction` hands to its callback, as in `DrizzleTransaction<typeof db>`. */
export type DrizzleTransaction<Db extends NodePgDatabase<Record<string, unknown>>> = Parameters<
  Parameters<Db['transaction']>[0]
>[0];

/** What Drizzle's classes hold and do not declare. */
interface Inside {
  readonly client: pg.ClientBase;
  readonly dialect: ConstructorParameters<typeof NodePgSession>[1];
  readonly schema: undefined;
  readonly options: ConstructorParameters<typeof NodePgSession>[3];
}

/** For `drizzle-orm/node-postgres` on a pool. */
export function drizzleAdapter<Schema extends Record<string, unknown>>(
  db: NodePgDatabase<Schema> & { readonly $client: pg.Pool },
): DatabaseAdapter<DrizzleTransaction<NodePgDatabase<Schema>>> {
  type Tx = DrizzleTransaction<NodePgDatabase<Schema>>;
  if (!(db._.session instanceof NodePgSession) || !('totalCount' in db.$client)) {
    throw new QuadrilleError(
      'INVALID_CONFIGURATION',
      'drizzleAdapter() needs drizzle(pool) of "drizzle-orm/node-postgres", with a pg.Pool.',
    );
  }
  const pool = pgAdapter(db.$client);
  const { dialect, schema, options } = db._.session as unknown as Inside;
  const clientOf = (tx: Tx): pg.ClientBase => (tx._.session as unknown as Inside).client;
  const on = (client: pg.ClientBase): Tx =>
    new NodePgTransaction(
      dialect,
      new NodePgSession(client as pg.Client, dialect, schema, options),
      schema,
    ) as never;

  return {
    // Drizzle's own keeps a client for ever if BEGIN fails on it.
    transaction: (work) => pool.transaction((client) => work(on(client))),
    // Drizzle reads times as text, and takes no $1 parameters.
    query: (tx, sql, parameters) => rowsFrom(clientOf(tx), sql, parameters),
    watch: (tx, before) => on(watched(clientOf(tx), before)),
  };
}
