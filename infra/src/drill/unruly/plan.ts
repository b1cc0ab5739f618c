import { deckOf, Dice } from '../dice.ts';
import type { PlannedOrder } from '../system.ts';
import { CALLERS, FAILING, MISCHIEFS, SITES, SOLD_OUT, type Terms } from './services/terms.ts';

export type PlannedDeal = PlannedOrder<Terms>;

const PRODUCTS = 20;
const CUSTOMERS = 40;
/** Most answers are prompt. The slowest outlast the timeout of 1 s, and then the lease of 3 s. */
const PROVIDER_MS = [0, 0, 0, 0, 0, 0, 100, 300, 1200, 3300];
/** Every deal runs these, and only one that unwinds runs the rest. */
const STEPS = ['take-stock', 'take-money', 'approve'] as const;
const FOR_EVER = 1e9;
/** Time enough to use up every retry. */
const PATIENCE_MS = 12_000;

const STORIES = {
  plain: { weight: 74 },
  card: { weight: 10 },
  // The provider takes the money and never answers, and at about that moment the stock is refused.
  regretted: { weight: 6 },
  waiting: { weight: 7 },
  'sold-out': { weight: 2 },
  incorrigible: { weight: 1 },
} as const;
type Story = keyof typeof STORIES;

const keyOf = (index: number): string => `deal-${index + 1}`;

export function planDeals(seed: number, count: number): PlannedDeal[] {
  const dice = new Dice(seed, 'deals');
  const deck = deckOf(STORIES);
  const stories = Array.from({ length: count }, () => dice.pick(deck));

  const meddlings = stories.map((_, index) => meddlingOf(index));
  const objectedTo = new Set(meddlings.flatMap((each) => (each?.call === 'cancel' ? each.target : [])));

  function mischiefOf(story: Story, key: string): Terms['mischief'] {
    if (story === 'incorrigible')
      return { kind: dice.pick(FAILING), site: dice.pick(STEPS), times: FOR_EVER };
    if (!dice.chance(30)) return null;
    // Its `cancel.run` is likely to run inside another deal's handler, which is where mischief can reach furthest.
    const site = objectedTo.has(key) ? 'drop' : dice.pick(SITES);
    return { kind: dice.pick(MISCHIEFS), site, times: dice.between(1, 2) };
  }

  /** Deals that are placed together share groups, so a handler meddles with its neighbours. */
  function meddlingOf(index: number): Terms['meddling'] {
    if (!dice.chance(20)) return null;
    const call = dice.pick(['cancel', 'cancel', 'resolve', 'resolve', 'begin'] as const);
    const [site, through] = [dice.pick(CALLERS), dice.pick(['context', 'app'] as const)];
    // Neighbours share a sequel, and only one of them may begin it.
    if (call === 'begin') return { call, site, through, target: `sequel-${Math.floor(index / 20)}` };
    const neighbour = Math.min(count - 1, Math.max(0, index + dice.between(-3, 3)));
    const waiting = Math.max(0, stories.lastIndexOf('waiting', neighbour));
    return { call, site, through, target: keyOf(call === 'resolve' ? waiting : neighbour) };
  }

  function cancelAfterMsOf(story: Story): number | undefined {
    if (story === 'incorrigible') return PATIENCE_MS;
    return dice.chance(story === 'waiting' ? 30 : 6) ? dice.between(0, dice.pick([0, 100, 1500])) : undefined;
  }

  return stories.map((story, index) => {
    const isSoldOut = story === 'sold-out' || story === 'regretted';
    const request: Terms = {
      amountCents: dice.between(100, 99_999),
      quantity: dice.between(1, 9),
      sku: isSoldOut ? SOLD_OUT : `sku-${dice.between(1, PRODUCTS)}`,
      // The gateway treats a customer as the start of their id says.
      customerId: `${story === 'regretted' ? 'lose-reply' : 'customer'}-${dice.between(1, CUSTOMERS)}`,
      providerMs: story === 'card' || story === 'regretted' ? dice.pick(PROVIDER_MS) : null,
      waits: story === 'waiting',
      mischief: mischiefOf(story, keyOf(index)),
      meddling: meddlings[index] ?? null,
    };
    return {
      key: keyOf(index),
      story,
      doomed: isSoldOut || story === 'incorrigible',
      request,
      cancelAfterMs: cancelAfterMsOf(story),
      parkedBy: story === 'incorrigible' ? request.mischief?.site : undefined,
    };
  });
}
