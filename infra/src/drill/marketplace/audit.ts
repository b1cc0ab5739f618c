import type { Finding } from '../../audit/audit.ts';
import type { SystemAudit } from '../system.ts';
import { judgeBooks } from './judge-books.ts';
import { judgeTopics } from './judge-topics.ts';
import { IN_STOCK, type PlannedCheckout } from './plan.ts';
import type { Records } from './records.ts';

function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

export function auditCheckouts(plan: readonly PlannedCheckout[], records: Records): SystemAudit {
  const requests = new Map(plan.map(({ key, request }) => [key, request]));
  const entries = grouped(records.entries, ({ orderId }) => orderId);
  const published = grouped(records.published, ({ sagaId }) => sagaId);
  const statuses = new Map(records.orders.map(({ id, status }) => [id, status]));
  const violations: Finding[] = [];
  const stuck: Finding[] = [];
  const sold = new Map<string, number>();

  for (const orderId of new Set([...statuses.keys(), ...entries.keys(), ...published.keys()])) {
    const [request, status] = [requests.get(orderId), statuses.get(orderId)];
    if (!request || !status) violations.push({ orderId, problem: 'it has records, but was never placed' });
    else if (status === 'pending') stuck.push({ orderId, problem: 'it has not ended' });
    else {
      const problems = [
        ...judgeBooks(request, status, entries.get(orderId) ?? []),
        ...judgeTopics(status, published.get(orderId) ?? []),
      ];
      violations.push(...problems.map((problem) => ({ orderId, problem })));
      for (const { sellerId, sku, quantity } of status === 'completed' ? request.lines : [])
        sold.set(`${sellerId} ${sku}`, (sold.get(`${sellerId} ${sku}`) ?? 0) + quantity);
    }
  }
  for (const { product, available } of records.stock) {
    const excess = available + (sold.get(product) ?? 0) - IN_STOCK;
    if (excess !== 0) violations.push({ problem: `the stock of ${product} is out by ${excess}` });
  }

  const count = (status: string): number => records.orders.filter((order) => order.status === status).length;
  const sagasWith = (...types: string[]): number =>
    [...published.values()].filter((events) =>
      types.every((type) => events.some((event) => event.type === type)),
    ).length;
  const undos = new Set(records.published.filter(({ type }) => type.endsWith('.undo')).map(({ id }) => id))
    .size;
  return {
    orders: statuses.size,
    completed: count('completed'),
    cancelled: count('cancelled'),
    violations,
    stuck,
    inFlight: [],
    remarks: [
      `The order of ${undos} undos was checked.`,
      `Asked to halt, the pivot did so ${sagasWith('ship-parcel.halted')} times, and had shipped ${sagasWith('ship-parcel.halt', 'parcel.shipped')} times.`,
    ],
  };
}
