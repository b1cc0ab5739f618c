import type { CheckoutStarted, Line } from '@examples/marketplace/events.generated';
import { deckOf, Dice } from '../dice.ts';
import type { PlannedOrder } from '../system.ts';
import { type Packing, SCORES } from './services/staff.ts';

export type PlannedCheckout = PlannedOrder<CheckoutStarted>;

export const SELLERS = 10;
export const PRODUCTS = 50;
/** Of each seller's every product. */
export const IN_STOCK = 1_000_000;

interface Story {
  readonly weight: number;
  readonly doomed?: boolean;
  readonly packing?: Packing;
  readonly score?: number;
}

const STORIES = {
  ordinary: { weight: 69 },
  'slow to pack': { weight: 8, packing: 'slow' },
  'approved by a reviewer': { weight: 5, score: SCORES.approved },
  'rejected by a reviewer': { weight: 2, doomed: true, score: SCORES.rejected },
  'never reviewed': { weight: 3, doomed: true, score: SCORES.overlooked },
  'sold out at one seller': { weight: 9, doomed: true },
  'damaged in packing': { weight: 3, doomed: true, packing: 'damaged' },
  'never packed': { weight: 1, doomed: true, packing: 'mislaid' },
} satisfies Record<string, Story>;

export function planCheckouts(seed: number, count: number): PlannedCheckout[] {
  const dice = new Dice(seed, 'checkouts');
  const deck = deckOf(STORIES);
  const lineOf = (): Line => ({
    sellerId: `seller-${dice.between(1, SELLERS)}`,
    sku: `sku-${dice.between(1, PRODUCTS)}`,
    quantity: dice.between(1, 3),
    cents: dice.between(100, 2000),
  });

  return Array.from({ length: count }, (_, index) => {
    const story = dice.pick(deck);
    const { doomed = false, packing = 'prompt', score }: Story = STORIES[story];
    const lines = Array.from({ length: dice.pick([1, 1, 1, 2, 3]) }, lineOf);
    if (story === 'sold out at one seller') lines.push({ ...lineOf(), sku: 'sold-out' });
    if (score) lines.push({ ...lineOf(), cents: score * 1000 });
    const cancels = dice.chance(packing === 'slow' ? 60 : 12);
    return {
      key: `order-${index}`,
      story,
      doomed,
      request: { customerId: `customer-${dice.between(1, 40)}`, address: packing, lines },
      // From 60 ms to 16 s, evenly by ratio, so that some meet each step however fast the machine is.
      cancelAfterMs: cancels ? Math.round(2 ** (dice.between(60, 140) / 10)) : undefined,
    };
  });
}
