import { outsideEvent } from '@quadrille/core';
import { z } from 'zod';
import { Envelope, Key } from './events.generated.ts';

/** Debezium's record of each change to the store's table of orders. */
export const OrderChanged = outsideEvent('store.public.orders', {
  key: Key,
  data: Envelope,
  keyBy: ({ key }) => `order-${key.id}`,
});

/** The carrier keys its topic by van, and also reports scans on the way. */
export const ParcelScanned = outsideEvent('carrier.scans', {
  data: z.object({ trackingNumber: z.string(), status: z.string(), signedBy: z.string().default('') }),
  keyBy: ({ data }) => (['delivered', 'lost'].includes(data.status) ? data.trackingNumber : undefined),
});
