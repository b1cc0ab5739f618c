import type { Finding } from '../../audit/audit.ts';
import type { SystemAudit } from '../system.ts';
import { judgeDeal } from './judge-deal.ts';
import type { PlannedDeal } from './plan.ts';
import type { Records } from './records.ts';
import { sequelOf, type Terms } from './services/terms.ts';

function indexed<Row>(rows: readonly Row[], keyOf: (row: Row) => string): (key: string) => Row[] {
  const index = new Map<string, Row[]>();
  for (const row of rows) if (!index.get(keyOf(row))?.push(row)) index.set(keyOf(row), [row]);
  return (key) => index.get(key) ?? [];
}

/** Holds the books against the plan. Its counts are of the deals that customers placed. */
export function auditDeals(plan: readonly PlannedDeal[], records: Records): SystemAudit {
  const { deals, entries, payments, calls, published } = records;
  const planned = new Map(plan.map((deal) => [deal.key, deal]));
  const termsOf = new Map(plan.map(({ key, request }) => [key, request]));
  const beginnings = calls.filter(({ answer }) => answer === 'begun');
  for (const { dealId, target } of beginnings) {
    const parent = termsOf.get(dealId);
    if (parent) termsOf.set(target, sequelOf(parent));
  }

  const entriesOf = indexed(entries, ({ dealId }) => dealId);
  const paymentsOf = indexed(payments, ({ dealId }) => dealId);
  const publishedOf = indexed(published, ({ sagaId }) => sagaId);
  const [madeBy, receivedBy] = [
    indexed(calls, ({ dealId }) => dealId),
    indexed(calls, ({ target }) => target),
  ];
  const violations: Finding[] = [];
  const stuck: Finding[] = [];
  const completed: Terms[] = [];
  for (const { id, status } of deals) {
    const terms = termsOf.get(id);
    if (!terms) violations.push({ orderId: id, problem: 'no customer placed it, and no handler began it' });
    else if (status === 'pending') stuck.push({ orderId: id, problem: 'it has not ended' });
    else {
      if (status === 'completed') completed.push(terms);
      const problems = judgeDeal({
        id,
        terms,
        status,
        parkedBy: planned.get(id)?.parkedBy,
        entries: entriesOf(id),
        payments: paymentsOf(id),
        published: publishedOf(id),
        callsMade: madeBy(id),
        callsReceived: receivedBy(id),
      });
      if (problems.length > 0)
        violations.push({ orderId: id, problem: `${status}, but ${problems.join('; ')}` });
    }
  }
  violations.push(...strays(records));
  // A deal in flight may hold stock and money.
  if (stuck.length === 0) violations.push(...wrongTotals(completed, records));

  const placed = indexed(
    deals.filter(({ id }) => planned.has(id)),
    ({ status }) => status,
  );
  const answered = indexed(calls, ({ answer }) => answer);
  const misbehaved = [...planned].filter(([id, { request }]) =>
    entriesOf(id).some(({ site }) => site === request.mischief?.site),
  );
  const remark =
    `${misbehaved.length} handlers misbehaved and took effect. ${answered('cancelled').length} cancels, ` +
    `${answered('applied').length} resolves and ${beginnings.length} begins were made by handlers.`;
  const counts = { completed: placed('completed').length, cancelled: placed('cancelled').length };
  const orders = counts.completed + counts.cancelled + placed('pending').length;
  return { orders, ...counts, violations, stuck, inFlight: [], remarks: [remark] };
}

function strays({ deals, entries, payments, calls, published }: Records): Finding[] {
  const mentioned = new Set([
    ...[...entries, ...payments].map(({ dealId }) => dealId),
    ...calls.flatMap(({ call, target }) => (call === 'begin' ? target : [])),
    ...published.map(({ sagaId }) => sagaId),
  ]);
  for (const { id } of deals) mentioned.delete(id);
  return [...mentioned].map((orderId) => ({
    orderId,
    problem: 'no such deal is stored, but it left traces',
  }));
}

/** Each wallet and shelf has lost exactly what the completed deals asked for. */
function wrongTotals(completed: readonly Terms[], { totals }: Records): Finding[] {
  const excess = new Map(totals.map(({ account, taken }) => [account, taken]));
  for (const { sku, quantity, customerId, amountCents } of completed) {
    excess.set(sku, (excess.get(sku) ?? 0) - quantity);
    excess.set(customerId, (excess.get(customerId) ?? 0) - amountCents);
  }
  return [...excess].flatMap(([account, by]) =>
    by === 0 ? [] : { problem: `the total of ${account} is out by ${by}` },
  );
}
