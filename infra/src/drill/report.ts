import { describeFindings } from '../audit/report.ts';
import type { Fault } from './fault-plan.ts';
import type { Verdict } from './verdict.ts';

const MAX_SHOWN = 15;

const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;

export function describeFault(fault: Fault, brokers: number): string {
  const { kind, service, instance, broker, holdMs, losesReplies, percent, statements, lagMs } = fault;
  const target = `${service} ${instance + 1}`;
  const duration = `for ${seconds(holdMs)}`;
  if (kind === 'kill' || kind === 'freeze') return `${kind}: ${target} ${duration}`;
  if (kind === 'rewind') return `${kind}: ${service} by ${percent}%`;
  if (kind.startsWith('cut-')) return `${kind}: ${target} ${duration}${losesReplies ? ', replies only' : ''}`;
  if (kind === 'delay') return `${kind}: ${statements} of ${target} by ${seconds(lagMs)}`;
  if (kind === 'read-only') return `${kind}: ${duration}`;
  if (kind.endsWith('-kafka') && brokers > 1) return `${kind}: broker ${broker % brokers}`;
  return kind.endsWith('-registry') ? `${kind}: ${target} restarts meanwhile` : kind;
}

export function describeVerdict(verdict: Verdict): string {
  const { passed, sagas, completed, cancelled, faults, violations, stuck, earlyUndos, copies } = verdict;
  const inFlight = verdict.inFlight.toSorted((a, b) => a - b);
  return [
    ...describeFindings('VIOLATION', violations.slice(0, MAX_SHOWN)),
    ...describeFindings('STUCK', stuck.slice(0, MAX_SHOWN)),
    ...(faults > 0
      ? [`Sagas in flight at a fault: at least ${inFlight[0]}, median ${inFlight[Math.floor(faults / 2)]}.`]
      : []),
    ...verdict.remarks,
    `${earlyUndos} undos came before their step, and ${copies} events were published more than once.`,
    `Drill ${passed ? 'passed' : 'FAILED'}: ${sagas} sagas (${completed} completed, ${cancelled} cancelled), ` +
      `${faults} faults, ${violations.length} violations, ${stuck.length} stuck.`,
  ].join('\n');
}

export function summaryOf({ sagas, completed, cancelled, faults, violations, stuck }: Verdict): string {
  const counts = { violations: violations.length, stuck: stuck.length };
  return JSON.stringify({ sagas, completed, cancelled, faults, ...counts });
}
