import { randomUUID } from 'node:crypto';
import type { OrderRequest } from '@shop/order/queries';

export const SKUS = 1000;
export const CUSTOMERS = 10_000;
export const PRICE_CENTS = 1250;
/** One customer in this many has an empty wallet, so that share of payments is declined. */
export const DECLINED_ONE_IN = 10;

/** In order, as the shop's own ids are. */
export function orderIdAt(index: number): string {
  return index.toString(16).padStart(8, '0') + randomUUID().slice(8);
}

/** The nth order. The strides are prime, so products and customers are spread evenly, and alike in every run. */
export function orderAt(index: number, skus: number): OrderRequest {
  return {
    customerId: `customer-${(index * 7919) % CUSTOMERS}`,
    items: [{ sku: `sku-${(index * 613 + Math.floor(index / SKUS)) % skus}`, quantity: 1 + (index % 3) }],
    payment: 'wallet',
  };
}
