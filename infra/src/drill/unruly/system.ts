import { fileURLToPath } from 'node:url';
import { Dice } from '../dice.ts';
import { type Lag, STATEMENTS } from '../slow-statements.ts';
import type { System } from '../system.ts';
import { auditDeals } from './audit.ts';
import { planDeals } from './plan.ts';
import { readRecords } from './records.ts';
import { depot } from './services/depot.ts';
import { desk } from './services/desk.ts';
import type { Terms } from './services/terms.ts';

const MAIN = fileURLToPath(new URL('../../../dist/drill/unruly/services/main.js', import.meta.url));
/** Longer than the lease on a call, which the books' migration cuts short, and shorter than the call's timeout. */
const PAST_LEASE_MS = 600;

/** A lease seldom runs out between a read and a write, so the whole run is given to it, and not a fault's few seconds. */
function slowTaskWrites(seed: number, instance: string): Lag {
  const dice = new Dice(seed, `lag of ${instance}`);
  return (sql) => (STATEMENTS['task writes'].test(sql) && dice.chance(15) ? PAST_LEASE_MS : 0);
}

export const unruly: System<Terms> = {
  title: 'the unruly participants',
  participants: [desk, depot],
  origin: desk.name,
  commandOf: (service) => [MAIN, service],
  environmentOf: (instance) => ({
    // Mischief starts afresh in each process, and must still pass before the retries run out.
    RETRY_SCHEDULE: Array<string>(14).fill('200ms').join(),
    DATABASE_PREPARED_STATEMENTS: String(instance === 0),
  }),
  lagOf: slowTaskWrites,
  planOrders: planDeals,
  audit: async (rig, plan, published) => auditDeals(plan, await readRecords(rig, published)),
};
