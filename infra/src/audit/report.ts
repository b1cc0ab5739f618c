import type { Audit, Finding } from './audit.ts';

const MAX_IN_FLIGHT_SHOWN = 10;

export function passes({ violations, stuck }: Audit): boolean {
  return violations.length === 0 && stuck.length === 0;
}

export function describeFindings(label: string, findings: readonly Finding[]): string[] {
  return findings.map(
    ({ orderId, problem }) =>
      `${label}${orderId === undefined ? '' : ` order ${JSON.stringify(orderId)}`}: ${problem}`,
  );
}

export function describeAudit(audit: Audit): string {
  const { orders, completed, cancelled, violations, inFlight, stuck } = audit;
  return [
    ...describeFindings('VIOLATION', violations),
    ...describeFindings('STUCK', stuck),
    ...describeFindings('In flight', inFlight.slice(0, MAX_IN_FLIGHT_SHOWN)),
    `Audit ${passes(audit) ? 'passed' : 'FAILED'}: ${orders} orders (${completed} completed, ${cancelled} cancelled), ` +
      `${violations.length} violations, ${stuck.length} stuck, ${inFlight.length} in flight.`,
  ].join('\n');
}
