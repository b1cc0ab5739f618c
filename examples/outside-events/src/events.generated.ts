// Written by `quadrille generate` from the .avsc files. Edit those, and run it again.

import { event } from '@quadrille/core';

/** The carrier scanned the parcel at the door. */
export type ParcelDelivered = {
  readonly signedBy: string;
};

/** The carrier reported the parcel lost. */
export type ParcelLost = {
  readonly reason: string;
};

/** The shipment was cancelled after all, so the parcel must come back. */
export type ParcelRecalled = { readonly [field: string]: never };

/** The parcel will not arrive. */
export type ShipmentCancelled = {
  readonly reason: string;
};

/** The customer has the parcel. */
export type ShipmentCompleted = { readonly [field: string]: never };

/** An order has been handed to the carrier. */
export type ShipmentStarted = {
  readonly trackingNumber: string;
};

/** The order's primary key. */
export type Key = {
  readonly id: bigint;
};

/** The part of Debezium's change event that shipping reads. */
export type Envelope = {
  readonly after: Value | null;
};

export type Value = {
  readonly status: string;
  readonly tracking_number: string | null;
};

/** The carrier scanned the parcel at the door. */
export const ParcelDelivered = event<ParcelDelivered>('parcel.delivered', {
  "type": "record",
  "name": "ParcelDelivered",
  "namespace": "shipping",
  "doc": "The carrier scanned the parcel at the door.",
  "fields": [
    {
      "name": "signedBy",
      "type": "string"
    }
  ]
});

/** The carrier reported the parcel lost. */
export const ParcelLost = event<ParcelLost>('parcel.lost', {
  "type": "record",
  "name": "ParcelLost",
  "namespace": "shipping",
  "doc": "The carrier reported the parcel lost.",
  "fields": [
    {
      "name": "reason",
      "type": "string"
    }
  ]
});

/** The shipment was cancelled after all, so the parcel must come back. */
export const ParcelRecalled = event<ParcelRecalled>('parcel.recalled', {
  "type": "record",
  "name": "ParcelRecalled",
  "namespace": "shipping",
  "doc": "The shipment was cancelled after all, so the parcel must come back.",
  "fields": []
});

/** The parcel will not arrive. */
export const ShipmentCancelled = event<ShipmentCancelled>('shipment.cancelled', {
  "type": "record",
  "name": "ShipmentCancelled",
  "namespace": "shipping",
  "doc": "The parcel will not arrive.",
  "fields": [
    {
      "name": "reason",
      "type": "string"
    }
  ]
});

/** The customer has the parcel. */
export const ShipmentCompleted = event<ShipmentCompleted>('shipment.completed', {
  "type": "record",
  "name": "ShipmentCompleted",
  "namespace": "shipping",
  "doc": "The customer has the parcel.",
  "fields": []
});

/** An order has been handed to the carrier. */
export const ShipmentStarted = event<ShipmentStarted>('shipment.started', {
  "type": "record",
  "name": "ShipmentStarted",
  "namespace": "shipping",
  "doc": "An order has been handed to the carrier.",
  "fields": [
    {
      "name": "trackingNumber",
      "type": "string"
    }
  ]
});

/** The order's primary key. */
export const Key = event<Key>('store.public.orders-key', {
  "type": "record",
  "name": "Key",
  "namespace": "store.public.orders",
  "doc": "The order's primary key.",
  "fields": [
    {
      "name": "id",
      "type": "long"
    }
  ]
}, { bigint: ["Key.id"] });

/** The part of Debezium's change event that shipping reads. */
export const Envelope = event<Envelope>('store.public.orders', {
  "type": "record",
  "name": "Envelope",
  "namespace": "store.public.orders",
  "doc": "The part of Debezium's change event that shipping reads.",
  "fields": [
    {
      "name": "after",
      "type": [
        "null",
        {
          "type": "record",
          "name": "Value",
          "fields": [
            {
              "name": "status",
              "type": "string"
            },
            {
              "name": "tracking_number",
              "type": [
                "null",
                "string"
              ],
              "default": null
            }
          ]
        }
      ],
      "default": null
    }
  ]
});
