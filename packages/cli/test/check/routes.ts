import type { Sketch } from './sketch.ts';

const seat = { id: 'shop/seat', on: 'started', undoOn: ['pay.failed'] } satisfies Sketch['steps'][string];
const pay = { id: 'shop/pay', on: 'seat.done', refuses: true } satisfies Sketch['steps'][string];
const ship = { id: 'shop/ship', on: 'pay.done' } satisfies Sketch['steps'][string];

export const CHAIN: Sketch = { steps: { seat, pay, ship }, complete: 'ship.done', cancel: ['seat.undone'] };

const chain = (steps: Sketch['steps'], rest: Partial<Sketch> = {}): Sketch => ({
  ...CHAIN,
  steps: { seat, ...steps },
  ...rest,
});
const card = { ...pay, id: 'shop/card', emitsAs: 'pay' } as const;
const moved = { ...card, id: 'bank/card' } as const;
const visa = { id: 'shop/visa', on: 'seat.done' } as const;
const V2 = { version: 2 };

export interface Route {
  /** What a person would try first. */
  tried: Sketch;
  advice: RegExp;
  /** The same change, made as advised. */
  advised: Sketch;
  /** The steps that then run for a saga that had only just begun, and for a new one. */
  runs: [old: string, fresh: string];
}

/** Ways to change `CHAIN` with sagas in flight. */
export const ROUTES: Record<string, Route> = {
  'rename a step': {
    tried: chain({ card, ship }),
    advice: /If shop\/card is its new name, give that storedAs: 'pay'/,
    advised: chain({ card: { ...card, storedAs: 'pay' }, ship }),
    runs: ['seat card ship', 'seat card ship'],
  },
  'replace a step': {
    tried: chain({ pay, card: { ...card, since: 2 }, ship }, V2),
    advice: /version to 2, and give shop\/pay until: 2 and shop\/card since: 2/,
    advised: chain({ pay: { ...pay, until: 2 }, card: { ...card, since: 2 }, ship }, V2),
    runs: ['seat pay ship', 'seat card ship'],
  },
  'move a step to another participant': {
    tried: chain({ moved, ship }),
    advice:
      /Keep it with until: 2, and raise the flow's version to 2. Give the step that takes its place since: 2/,
    advised: chain({ pay: { ...pay, until: 2 }, moved: { ...moved, since: 2 }, ship }, V2),
    runs: ['seat pay ship', 'seat card ship'],
  },
  'remove a step from the middle': {
    tried: chain({ pay: { ...pay, retired: true }, ship: { ...ship, on: 'seat.done' } }),
    advice: /add events with since\(2, …\), and drop them with until\(2, …\)/,
    advised: chain({ pay: { ...pay, until: 2 }, ship: { ...ship, on: ['pay.done<2', 'seat.done@2'] } }, V2),
    runs: ['seat pay ship', 'seat ship'],
  },
  'remove the last step': {
    tried: chain({ pay, ship: { ...ship, retired: true } }),
    advice: /Give it "until" and a new flow version, in place of "retired"/,
    advised: chain({ pay, ship: { ...ship, until: 2 } }, { ...V2, complete: ['ship.done<2', 'pay.done@2'] }),
    runs: ['seat pay ship', 'seat pay'],
  },
  'put a step in the middle': {
    tried: chain({ visa, pay: { ...pay, on: 'visa.done' }, ship }),
    advice: /Give it since: 2, and raise the flow's version to 2/,
    advised: chain(
      { visa: { ...visa, since: 2 }, pay: { ...pay, on: ['seat.done', 'visa.done@2'] }, ship },
      V2,
    ),
    runs: ['seat pay ship', 'seat visa pay ship'],
  },
  'add a step that nothing waits for': {
    tried: chain({ pay, ship, visa }),
    advice: /Give it from: 'now'/,
    advised: chain({ pay, ship, visa: { ...visa, from: 'now' } }),
    runs: ['seat pay ship', 'seat visa pay ship'],
  },
};
