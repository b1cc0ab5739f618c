import { participant, type Sagas, type Transaction } from '@quadrille/core';
import { buyLabel, checkoutFlow, reserveStock, shipParcel } from './contract.ts';

export const warehouse = participant('warehouse', {
  migrations: new URL('../migrations/warehouse', import.meta.url),
});

const TAKE =
  'update stock set available = available - $3 where seller_id = $1 and sku = $2 and available >= $3';
const PUT_BACK = 'update stock set available = available + $3 where seller_id = $1 and sku = $2';
const RELEASE =
  'update reservations set released_at = clock_timestamp() where order_id = $1 and seller_id = $2';
const UNLIST = 'delete from packing_list where order_id = $1';

// It is asked once for each of an order's sellers. A refusal rolls back the lines before it.
warehouse.serve(checkoutFlow, 'reserve-stock', {
  command: reserveStock,
  async run({ tx, sagaId, data, succeed, refuse }) {
    for (const { sellerId, sku, quantity } of data.lines) {
      const { rowCount } = await tx.query(TAKE, [sellerId, sku, quantity]);
      if (!rowCount) return refuse({ reason: `${sellerId} has too little of ${sku}.` });
    }
    await tx.query('insert into reservations values ($1, $2)', [sagaId, data.sellerId]);
    return succeed(data);
  },
  undo: {
    async run({ tx, sagaId, done }) {
      for (const { sellerId, sku, quantity } of done.lines)
        await tx.query(PUT_BACK, [sellerId, sku, quantity]);
      await tx.query(RELEASE, [sagaId, done.sellerId]);
    },
  },
});

warehouse.serve(checkoutFlow, 'buy-label', {
  command: buyLabel,
  async run({ tx, sagaId, data, succeed }) {
    const tracking = crypto.randomUUID();
    await tx.query('insert into labels values ($1, $2, $3)', [tracking, sagaId, data.address]);
    return succeed({ tracking });
  },
  undo: {
    run: ({ tx, done }) =>
      tx.query('update labels set voided_at = clock_timestamp() where tracking = $1', [done.tracking]),
  },
});

// The pivot. While the parcel waits for a packer it can be halted, and afterwards it cannot.
export const parcel = warehouse.serve(checkoutFlow, 'ship-parcel', {
  command: shipParcel,
  phase: 'pivot',
  async run({ tx, sagaId, data, wait }) {
    await tx.query('insert into packing_list values ($1, $2)', [sagaId, data.tracking]);
    return wait();
  },
  abandon: ({ tx, sagaId }) => tx.query(UNLIST, [sagaId]),
});

/** A packer scans a parcel, and hands it to the carrier unless this says `too-late`. */
export function scanParcel(sagas: Sagas, tx: Transaction, orderId: string): Promise<'applied' | 'too-late'> {
  return sagas.resolve(tx, parcel, orderId, async ({ data, succeed }) => {
    await tx.query(UNLIST, [orderId]);
    await tx.query('insert into shipments values ($1, $2)', [orderId, data.tracking]);
    return succeed(data);
  });
}

/** A packer finds that a parcel cannot be sent. `abandon` takes it off the list. */
export function refuseParcel(
  sagas: Sagas,
  tx: Transaction,
  orderId: string,
  reason: string,
): Promise<'applied' | 'too-late'> {
  return sagas.resolve(tx, parcel, orderId, ({ refuse }) => refuse({ reason }));
}
