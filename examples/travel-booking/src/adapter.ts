import type { DatabaseAdapter } from '@quadrille/core';
import { CompiledQuery, type Kysely, type Transaction } from 'kysely';

export function kyselyAdapter<Tables>(db: Kysely<Tables>): DatabaseAdapter<Transaction<Tables>> {
  return {
    transaction: (work) => db.transaction().execute(work),
    query: async (tx, sql, parameters) => (await tx.executeQuery(CompiledQuery.raw(sql, parameters))).rows,
  };
}
