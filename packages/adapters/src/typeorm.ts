import { type DatabaseAdapter, QuadrilleError } from '@quadrille/core';
import type { DataSource, EntityManager, QueryRunner } from 'typeorm';

/** For an initialized `DataSource` of the type `postgres`. Handlers get the transaction's `EntityManager`. */
export function typeormAdapter(source: DataSource): DatabaseAdapter<EntityManager> {
  return {
    transaction: (work) => source.transaction(work),
    query: async (tx, sql, parameters) => (await runnerOf(tx).query(sql, parameters, true)).records,
    watch(tx, before) {
      const runner = runnerOf(tx);
      const query = async (sql: string, parameters?: unknown[], structured?: true): Promise<unknown> => {
        before(sql, Array.isArray(parameters) ? parameters : []);
        return structured ? runner.query(sql, parameters, true) : runner.query(sql, parameters);
      };
      // The manager makes itself the runner's own, which must not reach the one that will commit.
      const own: Partial<QueryRunner> = { query: query as QueryRunner['query'], manager: undefined };
      const watched = new Proxy(runner, {
        get: (target, key) => Reflect.get(Object.hasOwn(own, key) ? own : target, key),
        set: (target, key, value) => Reflect.set(Object.hasOwn(own, key) ? own : target, key, value),
      });
      return source.createEntityManager(watched);
    },
  };
}

function runnerOf({ queryRunner }: EntityManager): QueryRunner {
  if (queryRunner?.isTransactionActive) return queryRunner;
  throw new QuadrilleError(
    'TRANSACTION_CLOSED',
    'This EntityManager is in no transaction. Pass the one that transaction() gives you.',
  );
}
