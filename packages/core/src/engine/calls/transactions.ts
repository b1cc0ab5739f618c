import pLimit from 'p-limit';
import { DEFAULT_LIMITS } from '../../database/database.ts';
import { Contention, DatabaseUnavailable } from '../../database/errors.ts';
import type { Sagas } from '../../declare/sagas.ts';
import type { Setup } from '../setup.ts';

const CONTENDED_TRIES = 4;
const LONGEST_WAIT_MS = 10_000;

export interface TransactionOptions {
  readonly maxTransactions: number;
  /** Called as one is asked for. What it returns is called when that one has ended. */
  readonly onTransaction: () => () => void;
}

/**
 * Runs the application's own transactions. Those past `maxTransactions` wait here and not in
 * the pool, where a flood of requests would keep handlers from the sagas that are already running.
 */
export function transactionsOf<Tx>(
  { database, timers, handlerTimeoutMs: timeoutMs }: Setup<Tx>,
  { maxTransactions, onTransaction }: TransactionOptions,
): Sagas<Tx>['transaction'] {
  const inTurn = pLimit(maxTransactions);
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
    }).finally(onTransaction());
  };
}
