import type { Driver } from './session.ts';

/** Drives a transaction that is someone else's to end. It cannot be revoked, so it is never cut short. */
export function borrowedDriver<Tx>(
  tx: Tx,
  query: (sql: string, parameters: unknown[]) => Promise<readonly unknown[]>,
): Driver<Tx> {
  let previous: Promise<unknown> = Promise.resolve();
  const execute: Driver<Tx>['execute'] = (sql, parameters) => {
    const rows = previous.then(() => query(sql, parameters));
    previous = rows.catch(() => {});
    return rows;
  };
  return {
    execute,
    command: (sql) => execute(sql, []),
    async lend(use) {
      await previous;
      return use(tx);
    },
  };
}
