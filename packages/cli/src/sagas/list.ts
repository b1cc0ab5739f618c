import { holdupsOf, SAGA_STATUSES, type SagaView } from '@quadrille/core/internal/observe';
import { count, inform, printJson } from '../terminal/output.ts';
import { printTable } from '../terminal/table.ts';
import { isoTime, span } from '../terminal/times.ts';
import type { Saga } from './scan.ts';
import { summaryJson } from './summary.ts';
import { forAsks, owedBy, PHASES, worthTelling } from './words.ts';

export interface ListOptions {
  readonly status?: SagaView['status'];
  readonly limit: number;
  readonly json?: boolean;
}

export async function listSagas(
  sagas: AsyncIterable<Saga>,
  { status, limit, json }: ListOptions,
): Promise<void> {
  const counts = new Map(SAGA_STATUSES.map((each) => [each, 0]));
  let matching = 0;
  let kept: Saga[] = [];
  const newest = (): Saga[] =>
    kept.toSorted((a, b) => b.startedAt - a.startedAt || a.id.localeCompare(b.id)).slice(0, limit);
  for await (const saga of sagas) {
    counts.set(saga.status, (counts.get(saga.status) ?? 0) + 1);
    if (status && saga.status !== status) continue;
    matching++;
    if (kept.push(saga) >= 2 * limit) kept = newest();
  }

  const shown = newest();
  if (json) {
    const items = shown.map((saga) => summaryJson(saga.id, saga));
    return printJson({ items, total: matching, counts: Object.fromEntries(counts) });
  }
  if (shown.length > 0) {
    printTable(
      ['SAGA', 'FLOW', 'STATUS', 'STARTED', 'TOOK', 'DETAIL'],
      shown.map((saga) => {
        const { id, flow, startedAt, endedAt } = saga;
        return [
          id,
          flow,
          saga.status,
          isoTime(startedAt),
          endedAt && span(endedAt - startedAt),
          detailOf(saga),
        ];
      }),
    );
  }
  const all = [...counts].flatMap(([each, amount]) => (amount > 0 ? count(amount, each, each) : []));
  inform(`Showing ${shown.length} of ${count(matching, 'saga')}. In all: ${all.join(', ') || 'none'}.`);
}

function detailOf(saga: Saga): string | undefined {
  const holdups = worthTelling(holdupsOf(saga)).map((holdup) => {
    const { participant, handler, asks, work, cause } = holdup;
    const who = owedBy(holdup) ? `${participant} owes ${owedBy(holdup)}` : `${participant}/${handler}`;
    const when = work === 'deadline' ? ' at the deadline' : '';
    return `${who}${when}${forAsks(asks, work)}${cause ? `: ${cause}` : ''}`;
  });
  return [...(saga.phase ? [PHASES[saga.phase]] : []), ...holdups].join('; ') || saga.reason;
}
