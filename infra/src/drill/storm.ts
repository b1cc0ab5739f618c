import { setTimeout as sleep } from 'node:timers/promises';
import type { Customers } from './customers.ts';
import { claimsOf, type Fault } from './fault-plan.ts';
import type { PlannedOrder } from './system.ts';

const TURN_MS = 3200;
const MOST_ORDERS_A_SECOND = 200;
/** The share of a turn's orders that come all at once, as its fault lands. */
const BURST = 0.25;
const LARGEST_BURST = 100;
/** On a slow machine, more would take the CPU that repairs need, and every saga would end by its deadline. */
const MOST_IN_FLIGHT = 300;
const LONGEST_LULL_MS = 60_000;

export interface Storm {
  readonly orders: readonly PlannedOrder[];
  readonly faults: readonly Fault[];
  readonly customers: Customers;
  /** Zero when that cannot be told. */
  readonly sagasRunning: () => Promise<number>;
  readonly inflict: (fault: Fault) => Promise<void>;
  /** Aborted if a fault cannot be inflicted or repaired. */
  readonly ending: AbortController;
}

/**
 * Takes a turn for each fault, and one more: a steady stream of orders, then a burst with the fault in the
 * middle of it. The next turn waits for the system to keep up, but not for the repair. However it ends, no repair
 * is still under way.
 */
export async function runStorm(storm: Storm): Promise<void> {
  const { orders, faults, customers, sagasRunning, inflict, ending } = storm;
  const { signal } = ending;
  const repairs = new Map<string, Promise<void>>();
  const startOf = (turn: number): number => Math.ceil((orders.length * turn) / (faults.length + 1));

  async function stream(steady: readonly PlannedOrder[]): Promise<void> {
    const gapMs = Math.max(TURN_MS / steady.length, 1000 / MOST_ORDERS_A_SECOND);
    const began = performance.now();
    for (const [index, order] of steady.entries()) {
      const waitMs = began + (index + 1) * gapMs - performance.now();
      if (waitMs > 0) await sleep(waitMs, undefined, { signal });
      await customers.place(order);
    }
  }

  async function lull(): Promise<void> {
    const endsAt = performance.now() + LONGEST_LULL_MS;
    while (customers.waiting + (await sagasRunning()) > MOST_IN_FLIGHT && performance.now() < endsAt) {
      await sleep(250, undefined, { signal });
    }
  }

  try {
    for (let turn = 0; turn <= faults.length && customers.failures.length === 0; turn++) {
      const fault = faults[turn];
      const steady = orders.slice(startOf(turn), startOf(turn + 1));
      const burst = fault ? steady.splice(-Math.min(LARGEST_BURST, Math.ceil(steady.length * BURST))) : [];
      await lull();
      await stream(steady);
      if (!fault) break;

      for (const claim of claimsOf(fault)) await repairs.get(claim);
      signal.throwIfAborted();
      for (const order of burst) await customers.place(order);
      await sleep(fault.delayMs, undefined, { signal });
      const repair = inflict(fault).catch((error: unknown) => ending.abort(error));
      for (const claim of claimsOf(fault)) repairs.set(claim, repair);
    }
  } finally {
    await Promise.all([...repairs.values(), customers.finish()]);
  }
  signal.throwIfAborted();
}
