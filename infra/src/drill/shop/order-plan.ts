import type { NewOrder, ShopClient } from '../../shop/client.ts';
import { deckOf, Dice } from '../dice.ts';
import type { PlannedOrder } from '../system.ts';

const PRODUCTS = 20;
const CUSTOMERS = 40;
const SUSPENDED = 3;
const PLENTY = 1e12;

interface Story {
  readonly weight: number;
  /** The first part of the customer's id. */
  readonly customer?: string;
  /** A product that it adds to the order. */
  readonly sku?: string;
  readonly payment?: NewOrder['payment'];
  readonly doomed?: boolean;
}

const STORIES = {
  plain: { weight: 80 },
  scarce: { weight: 4, sku: 'scarce' },
  'out-of-stock': { weight: 4, sku: 'sold-out', doomed: true },
  'empty-wallet': { weight: 4, customer: 'penniless', payment: 'wallet', doomed: true },
  'declined-card': { weight: 2, customer: 'decline', payment: 'card', doomed: true },
  suspended: { weight: 6, customer: 'suspended', doomed: true },
} as const satisfies Record<string, Story>;

export function planOrders(seed: number, count: number): PlannedOrder<NewOrder>[] {
  const dice = new Dice(seed, 'orders');
  const stories = deckOf(STORIES);
  return Array.from({ length: count }, (_, index) => {
    const story = dice.pick(stories);
    const { customer = 'customer', sku, payment, doomed = false }: Story = STORIES[story];
    const skus = Array.from({ length: dice.between(1, 3) }, () => `sku-${dice.between(1, PRODUCTS)}`);
    const request: NewOrder = {
      customerId: `${customer}-${dice.between(1, customer === 'suspended' ? SUSPENDED : CUSTOMERS)}`,
      items: [...skus, ...(sku ? [sku] : [])].map((each) => ({ sku: each, quantity: dice.between(1, 3) })),
      payment: payment ?? (dice.chance(20) ? 'card' : 'wallet'),
    };
    // At once, an undo gets ahead of the later steps. A little later it races the completion, or a card's charge.
    const cancelAfterMs = dice.chance(10) ? dice.between(0, dice.pick([0, 100, 1500])) : undefined;
    return { key: `order-${index + 1}`, story, doomed, request, cancelAfterMs };
  });
}

/** Few products and few customers, so that sagas contend for the same rows. */
export async function stockShop(client: ShopClient, sagas: number): Promise<void> {
  const each = (count: number, prepare: (n: number) => Promise<void>): Promise<void>[] =>
    Array.from({ length: count }, (_, index) => prepare(index + 1));
  await Promise.all([
    ...each(PRODUCTS, (n) => client.addProduct(`sku-${n}`, { priceCents: 100 + 37 * n, onHand: PLENTY })),
    // About half of what its orders ask for.
    client.addProduct('scarce', { priceCents: 999, onHand: Math.ceil(sagas / 25) }),
    client.addProduct('sold-out', { priceCents: 999, onHand: 0 }),
    ...each(CUSTOMERS, (n) => client.deposit(`customer-${n}`, PLENTY)),
    ...each(SUSPENDED, (n) => client.deposit(`suspended-${n}`, PLENTY)),
    ...each(SUSPENDED, (n) => client.suspend(`suspended-${n}`)),
  ]);
}
