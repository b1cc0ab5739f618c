// Stand-ins for the people whom the marketplace's steps wait for.
import { setTimeout as sleep } from 'node:timers/promises';
import { decideReview } from '@examples/marketplace/payments';
import { refuseParcel, scanParcel } from '@examples/marketplace/warehouse';
import type { Sagas, Transaction } from '@quadrille/core';

/** What becomes of a parcel. An order carries it as its address. */
export type Packing = 'prompt' | 'slow' | 'damaged' | 'mislaid';

/** The lowest risk score that gets each treatment. */
export const SCORES = { approved: 71, rejected: 80, overlooked: 90 };

const AT_A_TIME = 20;
const PAUSE_MS = 300;

const PARCELS = `select order_id, address from packing_list join labels using (order_id)
  where address <> 'mislaid' and (address <> 'slow' or since < now() - interval '3 s') order by since`;
const REVIEWS = `select order_id, score from review_queue where score < ${SCORES.overlooked} order by since`;

export function packParcels(sagas: Sagas): void {
  void workThrough<{ address: Packing }>(sagas, PARCELS, (tx, { order_id: id, address }) =>
    address === 'damaged' ? refuseParcel(sagas, tx, id, 'The goods are damaged.') : scanParcel(sagas, tx, id),
  );
}

export function reviewOrders(sagas: Sagas): void {
  void workThrough<{ score: number }>(sagas, REVIEWS, (tx, { order_id: id, score }) =>
    decideReview(sagas, tx, id, { reviewer: 'drill', approves: score < SCORES.rejected }),
  );
}

async function workThrough<Row>(
  sagas: Sagas,
  queue: string,
  handle: (tx: Transaction, row: Row & { order_id: string }) => Promise<unknown>,
): Promise<never> {
  // The locks only keep two instances from taking the same orders.
  const next = `select * from (${queue} offset 0) queue
    where pg_try_advisory_xact_lock(0, hashtext(order_id)) limit ${AT_A_TIME}`;
  for (;;) {
    const handled = await sagas
      .transaction(async (tx) => {
        const { rows } = await tx.query<Row & { order_id: string }>(next);
        for (const row of rows) await handle(tx, row);
        return rows.length;
      })
      .catch((error: unknown) => (console.error(`The queue must wait: ${String(error)}`), 0));
    if (handled < AT_A_TIME) await sleep(PAUSE_MS, undefined, { ref: false });
  }
}
