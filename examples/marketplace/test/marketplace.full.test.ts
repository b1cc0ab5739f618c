import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, test } from 'vitest';

const cwd = join(import.meta.dirname, '..');
const pnpm = async (...args: string[]) =>
  (await promisify(execFile)('pnpm', ['-s', ...args], { cwd })).stdout;

describe('the five orders', () => {
  let output: string;
  beforeAll(async () => void (output = await pnpm('start')), 240_000);

  function storyOf(order: number) {
    const text = output.split('\n\n').find((part) => part.trim().startsWith(`order-${order}:`))!;
    const links = [...text.matchAll(/^ {2}(\S.*?) +← (.*)$/gm)];
    const causes = new Map(links.map(([, event, cause]) => [event!, cause!]));
    const chainTo = (event?: string): string[] => (event ? [...chainTo(causes.get(event)), event] : []);
    return {
      text,
      causes,
      // An undo that a timer sets off has no event for its cause.
      undos: [...text.matchAll(/^ {2}(\S+\.undo \(\S+\))/gm)].map(([, undo]) => undo!).sort(),
      /** What led to an event, by causation ids. */
      chainTo: (event: string) =>
        chainTo(event)
          .map((each) => each.split(' ')[0])
          .join(' '),
    };
  }
  const STOCK = ['reserve-stock.undo (stock/0)', 'reserve-stock.undo (stock/1)'];

  test.for([1, 5])('order %i is paid for after it ships, and nothing is undone', (order) => {
    const { text, undos, chainTo } = storyOf(order);
    expect(text).toMatch(/It is completed. Its parcel is (?!undefined)\S+ Card: captured./);
    expect(undos).toEqual([]);
    expect(chainTo('checkout.completed')).toMatch(
      /parcel.shipped capture.requested card.captured payout.requested seller.paid checkout.completed$/,
    );
  });

  test("one seller's refusal releases the other's stock", () => {
    const { text, undos, chainTo } = storyOf(2);
    expect(text).toContain('It is cancelled. textiles has too little of rug. Card: untouched.');
    expect(undos).toEqual([STOCK[0]]);
    expect(chainTo('checkout.cancelled')).toBe(
      'checkout.started stock.requested stock.refused reserve-stock.undo reserve-stock.undone checkout.cancelled',
    );
  });

  test('a review that times out unwinds both branches, and then the stock', () => {
    const { text, causes, undos } = storyOf(3);
    expect(text).toContain('It is cancelled. "review" was not answered in time.');
    expect(text).not.toMatch(/Card: (held|captured)/);
    expect(undos).toEqual([
      'authorise-card.undo (card)',
      ...STOCK,
      'review-order.undo (review)',
      'score-risk.undo (risk)',
    ]);
    expect(causes.get('score-risk.undo (risk)')).toBe('review-order.undone (review)');
    for (const undo of STOCK) expect(causes.get(undo)).toMatch(/^(authorise-card|score-risk).undone/);
    expect(causes.get('checkout.cancelled')).toMatch(/^reserve-stock.undone/);
  });

  test('a parcel that waits is halted before anything is undone', () => {
    const { text, causes, chainTo } = storyOf(4);
    expect(text).toContain('cancel() says asked-the-pivot.');
    expect(text).toContain('It is cancelled. The customer withdrew. Card: released.');
    for (const undo of ['authorise-card.undo (card)', 'score-risk.undo (risk)'])
      expect(causes.get(undo)).toBe('buy-label.undone (label)');
    expect(causes.get(STOCK[0]!)).toBe(causes.get(STOCK[1]!));
    expect(chainTo('checkout.cancelled')).toMatch(
      /^ship-parcel.halt ship-parcel.halted buy-label.undo buy-label.undone (authorise-card|score-risk).undo \1.undone reserve-stock.undo reserve-stock.undone checkout.cancelled$/,
    );
  });

  test('only the two that completed took stock and paid sellers', () => {
    expect(output).toContain("stock: [ { sku: 'lamp', available: 8 }, { sku: 'rug', available: 8 } ]");
    expect(output.match(/order-\d(?=', seller_id)/g)).toEqual(['order-1', 'order-1', 'order-5', 'order-5']);
  });
});

test('its events are up to date, and its plan is proved', async () => {
  expect(await pnpm('check')).toContain('Passed: 0 errors, 0 warnings.');
});

test('the variants that docs/plans.md quotes compile, and are proved', async () => {
  await pnpm('exec', 'tsc', '-p', 'test/variants');
  const check = (...args: string[]) => pnpm('exec', 'quadrille', 'check', ...args);
  expect(await check('test/variants/choreographed.ts')).toContain('Passed: 0 errors, 0 warnings.');
  expect(await check('test/variants/next-version.ts', 'src/payments.ts')).toContain('Passed: 0 errors');
});
