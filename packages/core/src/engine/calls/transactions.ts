import pLimit from 'p-limit';
import { DEFAULT_LIMITS } from '../../database/database.ts';
import { Contention, DatabaseUnavailable } from '../../database/errors.ts';
import type { Sagas } from '../../declare/sagas.ts';
import type { Setup } from '../setup.ts';

const CONTENDED_TRIES = 4;
const LONGEST_WAIT_MS = 10_000;

/**
 * Runs the application's own transactions, at most `atOnce` of them. The rest wait here and not in
 * the pool, where a flood of requests would keep handlers from the sagas that are already running.
 */
export function transactionsOf<Tx>(
  { database, timers, handlerTimeoutMs: timeoutMs }: Setup<Tx>,
  atOnce: number,
): Sagas<Tx>['transaction'] {
  const inTurn = pLimit(atOnce);
  const limits = { ...DEFAULT_LIMITS, timeoutMs };

  return (work) => {
    const giveUpAt = timers.elapsed() + LONGEST_WAIT_MS;
    return inTurn(async () => {
      if (timers.elapsed() > giveUpAt) {
        throw new DatabaseUnavailable(`no connection came free in ${LONGEST_WAIT_MS} ms`);
      }
      for (let tries = 1; ; tries++) {
        try {
          return await database.transaction((session) => session.lend(work, { timeoutMs }), limits);
        } catch (error) {
          if (!(error instanceof Contention) || tries === CONTENDED_TRIES) throw error;
        }
      }
    });
  };
}
