import type { DatabaseAdapter } from '@quadrille/core';
import { CompiledQuery, type Kysely, PostgresQueryCompiler, type Transaction } from 'kysely';

/** For Kysely with its `PostgresDialect`. Handlers get a `Transaction` of `db`, with its plugins. */
export function kyselyAdapter<Tables>(db: Kysely<Tables>): DatabaseAdapter<Transaction<Tables>> {
  const compiler = new PostgresQueryCompiler();
  return {
    transaction: (work) => db.transaction().execute(work),
    // A plugin such as CamelCasePlugin would rename the columns.
    query: async (tx, sql, parameters) =>
      (await tx.withoutPlugins().executeQuery(CompiledQuery.raw(sql, parameters))).rows,
    watch: (tx, before) =>
      tx.withPlugin({
        transformQuery({ node, queryId }) {
          const { sql, parameters } = compiler.compileQuery(node, queryId);
          before(sql, parameters);
          return node;
        },
        transformResult: ({ result }) => Promise.resolve(result),
      }),
  };
}
