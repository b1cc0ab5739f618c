import { setTimeout as sleep } from 'node:timers/promises';
import { type ByService, byService, type ServiceName, SERVICES } from '../shop/services.ts';
import { type BookRow, BOOKS, entriesByOrder, type OrderRow, ORDERS } from './books.ts';
import { judge, type Rows } from './judge.ts';
import { Snapshot } from './snapshot.ts';

export interface Finding {
  /** Absent for a running total, which the problem names. */
  readonly orderId?: string;
  readonly problem: string;
}

export interface Audit {
  readonly orders: number;
  readonly completed: number;
  readonly cancelled: number;
  readonly violations: readonly Finding[];
  /** Orders with work still to do, and time to do it. */
  readonly inFlight: readonly Finding[];
  /** Orders with work still to do, whose time is up. */
  readonly stuck: readonly Finding[];
}

export interface AuditOptions {
  /** How long an order may stay pending, or unsettled after its ending, before it is stuck. Default 2 min. */
  readonly graceMs?: number;
  /** While orders are in flight, audit again for this long. Default 0. */
  readonly waitMs?: number;
}

/** Reconciles the four databases and the gateway's books. It is sound while the shop is running. */
export async function auditShop(
  databases: ByService<string>,
  { graceMs = 120_000, waitMs = 0 }: AuditOptions = {},
): Promise<Audit> {
  const giveUpAt = Date.now() + waitMs;
  for (;;) {
    const snapshots = byService((service) => new Snapshot(service, databases[service]));
    try {
      // A shop that has never run the gateway has no card payments to account for.
      for (const service of SERVICES) await snapshots[service].connect({ optional: service === 'gateway' });
      // One after another, and in this order, which is what `judge` relies on.
      for (const service of SERVICES) await snapshots[service].take();
      const audit = await reconcile(snapshots, graceMs);
      if (audit.inFlight.length === 0 || audit.violations.length > 0 || Date.now() >= giveUpAt) return audit;
    } finally {
      await Promise.all(SERVICES.map((service) => snapshots[service].close()));
    }
    await sleep(250);
  }
}

async function reconcile(snapshots: ByService<Snapshot>, graceMs: number): Promise<Audit> {
  const counts = { pending: 0, completed: 0, cancelled: 0 };
  const violations: Finding[] = [];
  const inFlight: Finding[] = [];
  const stuck: Finding[] = [];
  const strays = new Map<string, ServiceName>();

  const cursors = await Promise.all(
    BOOKS.map(async (book) => {
      const rows = snapshots[book.service].stream<BookRow>(entriesByOrder(book));
      return { service: book.service, rows, head: (await rows.next()).value };
    }),
  );
  /** Everything is sorted by order id, so this is a merge. With no id, it takes what is left. */
  async function rowsOf(id?: string): Promise<Rows> {
    const found: Rows = {};
    for (const cursor of cursors) {
      while (cursor.head && (id === undefined || cursor.head.id <= id)) {
        if (cursor.head.id === id) found[cursor.service] = cursor.head;
        else strays.set(cursor.head.id, cursor.service);
        cursor.head = (await cursor.rows.next()).value;
      }
    }
    return found;
  }

  for await (const order of snapshots.order.stream<OrderRow>(ORDERS)) {
    counts[order.status]++;
    const { wrong, owed } = judge(order, await rowsOf(order.id));
    const finding = (problems: string[]): Finding => ({
      orderId: order.id,
      problem: `${order.status}, but ${problems.join('; ')}`,
    });
    if (wrong.length > 0) violations.push(finding(wrong));
    else if (owed.length > 0) (order.ageMs > graceMs ? stuck : inFlight).push(finding(owed));
  }
  await rowsOf();

  await snapshots.order.take();
  const placedSince = await snapshots.order.query<{ id: string }>(
    'select id from orders where id = any($1)',
    [[...strays.keys()]],
  );
  for (const { id } of placedSince) {
    strays.delete(id);
    inFlight.push({ orderId: id, problem: 'placed during the audit' });
  }
  for (const [orderId, service] of strays)
    violations.push({ orderId, problem: `no such order, but ${service} has entries for it` });

  for (const { service, totals } of BOOKS) {
    const rows = totals ? await snapshots[service].query<Finding>(totals) : [];
    for (const { problem } of rows) violations.push({ problem: `${service}: ${problem}` });
  }
  const { pending, completed, cancelled } = counts;
  return { orders: pending + completed + cancelled, completed, cancelled, violations, inFlight, stuck };
}
