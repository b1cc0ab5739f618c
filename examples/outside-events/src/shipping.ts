import { flow, participant } from '@quadrille/core';
import {
  ParcelDelivered,
  ParcelLost,
  ParcelRecalled,
  ShipmentCancelled,
  ShipmentCompleted,
  ShipmentStarted,
} from './events.generated.ts';
import { OrderChanged, ParcelScanned } from './outside.ts';

const shipmentFlow = flow('shipment', {
  version: 1,
  starts: ShipmentStarted,
  completes: ShipmentCompleted,
  cancels: ShipmentCancelled,
});

export const shipping = participant('shipping', { migrations: new URL('../migrations', import.meta.url) });

const shipments = shipping.origin(shipmentFlow, {
  complete: { on: ParcelDelivered, run: () => ({}) },
  cancel: { on: [ParcelLost], deadline: '14d', run: ({ reason }) => ({ reason }) },
});

const delivery = shipping.step(shipmentFlow, 'await-delivery', {
  on: ShipmentStarted,
  succeeds: ParcelDelivered,
  refuses: ParcelLost,
  async run({ tx, sagaId, data, wait }) {
    await tx.query('insert into parcels values ($1, $2)', [data.trackingNumber, sagaId]);
    return wait();
  },
  undo: { emits: ParcelRecalled, run: () => ({}) },
});

shipping.reaction('begin-shipment', {
  on: OrderChanged,
  async run({ sagaId, data: { after }, begin }) {
    if (after?.status !== 'shipped' || !after.tracking_number) return;
    // A later change to the same order begins nothing, since its saga exists.
    await begin(shipments, sagaId, { trackingNumber: after.tracking_number });
  },
});

shipping.reaction('take-scan', {
  on: ParcelScanned,
  async run({ tx, data, resolve }) {
    const find = 'select saga_id from parcels where tracking_number = $1';
    const [parcel] = (await tx.query<{ saga_id: string }>(find, [data.trackingNumber])).rows;
    // A scan can overtake its order. Throwing has it tried again.
    if (!parcel) throw new Error('No shipment has this tracking number yet.');
    await resolve(delivery, parcel.saga_id, ({ succeed, refuse }) =>
      data.status === 'delivered'
        ? succeed({ signedBy: data.signedBy })
        : refuse({ reason: 'The carrier lost the parcel.' }),
    );
  },
});
