import pLimit from 'p-limit';
import type { Limits } from '../database.ts';
import { NoConnection } from '../errors.ts';
import type { Lender } from '../loan.ts';

const AT_ONCE = 4;

/** A handler that had begun when its convoy failed, and is still waiting for its answer. */
export interface Stranded {
  readonly limits: Limits;
  /** Sends its statements there, and resolves once it has returned or thrown. */
  finishOn(lender: Lender): Promise<void>;
  end(): void;
}

/**
 * Lets each run to its end in a transaction that `rehearse` rolls back. With no answer its `finally`
 * would never run, and an error that is not its own could open a circuit breaker or go unhandled.
 */
export async function seeOut(
  all: readonly Stranded[],
  rehearse: (stranded: Stranded) => Promise<void>,
): Promise<void> {
  let outage: NoConnection | undefined;
  await pLimit(AT_ONCE).map(all, async (stranded) => {
    try {
      if (outage) throw outage;
      await rehearse(stranded);
    } catch (error) {
      if (error instanceof NoConnection) outage = error;
      void stranded.finishOn({ send: () => Promise.reject(error), spoil() {} });
      stranded.end();
    }
  });
}
