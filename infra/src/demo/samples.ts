import type { NewOrder, OrderView, ShopClient } from '../shop/client.ts';

export interface Sample {
  readonly title: string;
  readonly order: NewOrder;
  readonly status: OrderView['status'];
  readonly events: readonly string[];
}

export const SUGGESTED_ORDER: NewOrder = {
  customerId: 'customer-1',
  items: [{ sku: 'teapot', quantity: 1 }],
};

/** Stocks the shop. The samples' customers are new on each run, so that kept data cannot change how they end. */
export async function prepareSamples(client: ShopClient): Promise<Sample[]> {
  const run = Date.now().toString(36);
  const [funded, broke, suspended] = [`funded-${run}`, `empty-wallet-${run}`, `suspended-${run}`];
  await client.addProduct('teapot', { priceCents: 2500, onHand: 1_000_000 });
  await client.addProduct(`sold-out-${run}`, { priceCents: 900, onHand: 0 });
  for (const customerId of [funded, suspended, SUGGESTED_ORDER.customerId])
    await client.deposit(customerId, 100_000);
  await client.suspend(suspended);

  const teapots = { sku: 'teapot', quantity: 2 };
  return [
    {
      title: 'An order that completes',
      order: { customerId: funded, items: [teapots] },
      status: 'completed',
      events: ['order.created', 'inventory.deducted', 'payment.charged', 'points.awarded', 'order.completed'],
    },
    {
      title: 'Out of stock',
      order: { customerId: funded, items: [teapots, { sku: `sold-out-${run}`, quantity: 1 }] },
      status: 'cancelled',
      events: ['order.created', 'inventory.failed', 'order.cancelled'],
    },
    {
      title: 'Payment declined',
      order: { customerId: broke, items: [teapots] },
      status: 'cancelled',
      events: [
        'order.created',
        'inventory.deducted',
        'payment.failed',
        'inventory.restored',
        'order.cancelled',
      ],
    },
    {
      title: 'Points refused',
      order: { customerId: suspended, items: [teapots] },
      status: 'cancelled',
      events: [
        'order.created',
        'inventory.deducted',
        'payment.charged',
        'points.failed',
        'payment.refunded',
        'inventory.restored',
        'order.cancelled',
      ],
    },
  ];
}
