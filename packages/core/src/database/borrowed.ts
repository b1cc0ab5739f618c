import { randomUUID } from 'node:crypto';
import type { Driver } from './session.ts';

// A commit runs the query of a cursor WITH HOLD, and this query fails. A failed statement would
// be simpler, but then COMMIT rolls back and reports no error.
const FAIL_AT_COMMIT = `cursor with hold for select current_setting('a handler failed inside cancel or resolve, so this transaction cannot commit: let that error escape')`;

/** Drives a transaction that is someone else's to end. It cannot be revoked, so it is never cut short. */
export function borrowedDriver<Tx>(
  tx: Tx,
  query: (sql: string, parameters: unknown[]) => Promise<readonly unknown[]>,
): Driver<Tx> {
  let previous: Promise<unknown> = Promise.resolve();
  let wasLent = false;
  const execute: Driver<Tx>['execute'] = (sql, parameters) => {
    const rows = previous.then(() => query(sql, parameters));
    previous = rows.catch(() => {});
    return rows;
  };
  return {
    execute,
    async lend(use) {
      await previous;
      wasLent = true;
      return use(tx);
    },
    async disown() {
      // It fails only where the transaction is lost already.
      if (wasLent) await execute(`declare "${randomUUID()}" ${FAIL_AT_COMMIT}`, []).catch(() => {});
    },
  };
}
