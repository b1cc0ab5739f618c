import type { Finding } from '../audit/audit.ts';
import type { Receipt } from './customers.ts';
import type { Evidence, StoredOrder } from './evidence.ts';
import { reviewTopics } from './topics.ts';

/** With no faults about 70% complete. A system that cancels everything keeps its books too, and must not pass. */
const LEAST_COMPLETED = 0.25;
/** In an outage, a saga that keeps failing may be cancelled before it is parked. Not all of so many are. */
const ENOUGH_TO_PARK = 10;

/** What the drill saw while it ran. */
export interface Observations {
  readonly planned: number;
  readonly receipts: readonly Receipt[];
  /** Requests that failed for good, and processes that ended by themselves. */
  readonly mishaps: readonly string[];
  /** When each fault landed. */
  readonly faultTimes: readonly number[];
  /** What the services still had to do when the drill stopped waiting. */
  readonly workLeft: readonly string[];
}

export interface Verdict {
  readonly passed: boolean;
  readonly sagas: number;
  readonly completed: number;
  readonly cancelled: number;
  readonly faults: number;
  readonly violations: readonly Finding[];
  readonly stuck: readonly Finding[];
  /** How many sagas were in flight as each fault landed. */
  readonly inFlight: readonly number[];
  readonly earlyUndos: number;
  readonly copies: number;
  readonly remarks: readonly string[];
}

export function judgeDrill(seen: Observations, evidence: Evidence): Verdict {
  const { audit, orders, deadLetters } = evidence;
  const { completed, cancelled, remarks = [] } = audit;
  const { violations: onTopics, earlyUndos, copies } = reviewTopics(evidence);
  const least = Math.floor(seen.planned * LEAST_COMPLETED) || 1;
  const violations = [
    ...seen.mishaps.map((problem) => ({ problem })),
    ...(completed < least ? [{ problem: `only ${completed} sagas completed, and ${least} must` }] : []),
    ...misparked(seen.receipts, deadLetters),
    ...brokenPromises(seen.receipts, orders),
    ...audit.violations,
    ...onTopics,
  ];
  const stuck = [...seen.workLeft.map((problem) => ({ problem })), ...audit.stuck, ...audit.inFlight];
  const inFlight = seen.faultTimes.map(
    (time) =>
      orders.filter(({ placedAt, endedAt }) => placedAt <= time && time < (endedAt ?? Infinity)).length,
  );
  const passed = violations.length === 0 && stuck.length === 0;
  const [sagas, faults] = [seen.receipts.length, seen.faultTimes.length];
  return {
    passed,
    sagas,
    completed,
    cancelled,
    faults,
    violations,
    stuck,
    inFlight,
    earlyUndos,
    copies,
    remarks,
  };
}

/** A dead letter is right only where a handler fails every time, and then there must be some. */
function misparked(receipts: readonly Receipt[], deadLetters: Evidence['deadLetters']): Finding[] {
  const hopeless = new Map(
    receipts.flatMap(({ id, order }) => (order.parkedBy ? [[id, order.parkedBy]] : [])),
  );
  const findings: Finding[] = deadLetters
    .filter(({ sagaId, handler }) => hopeless.get(sagaId) !== handler)
    .map(({ sagaId, handler, cause }) => ({
      orderId: sagaId,
      problem: `${handler} made a dead letter: ${cause}`,
    }));
  if (hopeless.size >= ENOUGH_TO_PARK && findings.length === deadLetters.length)
    findings.push({ problem: `${hopeless.size} sagas failed on every attempt, and none was parked` });
  return findings;
}

/** Holds the orders against what their customers were told. */
function brokenPromises(receipts: readonly Receipt[], orders: readonly StoredOrder[]): Finding[] {
  const unclaimed = new Map(orders.map((order) => [order.id, order]));
  const findings = receipts.flatMap(({ id, order, ending }) => {
    const stored = unclaimed.get(id);
    unclaimed.delete(id);
    const broken = (problem: string): Finding[] => [{ orderId: id, problem }];
    if (stored?.key !== order.key) return broken('it was accepted, but is not stored');
    const { status } = stored;
    if (ending && status !== ending) return broken(`${status}, but its customer was told it was ${ending}`);
    return order.doomed && status === 'completed' ? broken(`completed, though it is ${order.story}`) : [];
  });
  const strays = [...unclaimed.keys()].map((orderId) => ({ orderId, problem: 'no customer was told of it' }));
  return [...findings, ...strays];
}
