import { all, event, flow, participant, type Transaction } from '@quadrille/core';

// One shop in four releases. Each adds a change to the one before.

const counted = (name: string) =>
  event<{ n: number }>(`sale.${name}`, { type: 'record', name, fields: [{ name: 'n', type: 'int' }] });
const eventsOf = (step: string) => ({ done: counted(`${step}_done`), undone: counted(`${step}_undone`) });
export const [Opened, Signed, Declined, Closed, Voided] = [
  counted('opened'),
  counted('signed'),
  counted('declined'),
  counted('closed'),
  counted('voided'),
];
export const EVENTS = { stock: eventsOf('stock'), money: eventsOf('money'), points: eventsOf('points') };
const saleAt = (version: number) =>
  flow('sale', { version, starts: Opened, completes: Closed, cancels: Voided });

export interface Bank {
  /** The idempotency keys of each saga's charges. */
  readonly charges: Map<string, Set<string>>;
  readonly refunded: Set<string>;
  /** It takes the money, and its answer is lost. */
  isMute?: boolean;
}

export const bankOf = (): Bank => ({ charges: new Map(), refunded: new Set() });

export function deskAt(version: number) {
  const desk = participant('desk', { publishes: [Signed] });
  const sale = desk.origin(saleAt(version), {
    complete: { on: all({ paid: EVENTS.money.done, signed: Signed }), run: () => ({ n: 0 }) },
    cancel: { on: [Declined], deadline: '1h', run: () => ({ n: 0 }) },
  });
  return { desk, sale };
}

export const CHANGES = ['first', 'renamed', 'added', 'replaced'] as const;

export function shopOf(release: (typeof CHANGES)[number]) {
  const has = (change: typeof release) => CHANGES.indexOf(change) <= CHANGES.indexOf(release);
  const shop = participant<Bank>('shop', { migrations: new URL('migrations', import.meta.url) });
  const sale = saleAt(has('replaced') ? 2 : 1);
  const marking =
    (step: string, what: string) =>
    async ({ tx, sagaId }: { tx: Transaction; sagaId: string }) => {
      await tx.query('insert into marks (saga_id, step, what) values ($1, $2, $3)', [sagaId, step, what]);
      return { n: 0 };
    };
  const plain = (name: string, on: typeof Opened, { done, undone }: typeof EVENTS.stock, rollout: object) =>
    shop.step(sale, name, {
      ...rollout,
      on,
      succeeds: done,
      run: async (context) => (await marking(name, 'run')(context), context.succeed(context.data)),
      undo: { emits: undone, run: marking(name, 'undo') },
      confirm: marking(name, 'confirm'),
    });

  plain('hold', Opened, EVENTS.stock, has('replaced') ? { until: 2 } : {});
  if (has('replaced')) plain('reserve', Opened, EVENTS.stock, { since: 2 });
  shop.step(sale, has('renamed') ? 'take-payment' : 'charge', {
    storedAs: 'charge',
    on: EVENTS.stock.done,
    succeeds: EVENTS.money.done,
    refuses: Declined,
    run: ({ data, refuse, call }) => (data.n % 7 === 0 ? refuse(data) : call()),
    effect: {
      async call({ deps, sagaId, idempotencyKey, data, succeed }) {
        deps.charges.set(sagaId, new Set(deps.charges.get(sagaId)).add(idempotencyKey));
        if (deps.isMute) throw new Error('No answer');
        return succeed(data);
      },
      reverse: async ({ deps, sagaId }) => deps.refunded.add(sagaId),
      record: marking('charge', 'run'),
    },
    undo: { emits: EVENTS.money.undone, run: marking('charge', 'undo') },
    confirm: marking('charge', 'confirm'),
  });
  if (has('added')) plain('award', EVENTS.money.done, EVENTS.points, { from: 'now' });
  return shop;
}

/** The latest, for the command line to load. */
export const shop = shopOf('replaced');
