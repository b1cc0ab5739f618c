import pg from 'pg';
import type { DatabaseAdapter, Transaction } from '../../src/index.ts';

/** The least that a user would write around a `pg` pool. Its connections close as they fall idle. */
export function adapterFor(url: string): DatabaseAdapter<Transaction> {
  const pool = new pg.Pool({ connectionString: url, idleTimeoutMillis: 500 }).on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return {
    async transaction(work) {
      const client = await pool.connect();
      try {
        await client.query('begin');
        const result = await work({ query: (sql, parameters) => client.query(sql, parameters) });
        await client.query('commit');
        return result;
      } catch (error) {
        await client.query('rollback');
        throw error;
      } finally {
        client.release();
      }
    },
    query: async (tx, sql, parameters) => (await tx.query(sql, parameters)).rows,
  };
}
