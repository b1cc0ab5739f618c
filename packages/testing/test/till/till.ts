import { event, flow, participant, type Transaction } from '@quadrille/core';

const eventOf = <Data>(name: string, fields: Record<string, string> = {}) =>
  event<Data>(name, {
    type: 'record',
    name: name.replace('.', '_'),
    fields: Object.entries(fields).map(([field, type]) => ({ name: field, type })),
  });

type Amount = { quantity: number };
type Why = { reason: string };
export const Opened = eventOf<Amount>('sale.opened', { quantity: 'int' });
export const Closed = eventOf<object>('sale.closed');
export const Voided = eventOf<Why>('sale.voided', { reason: 'string' });
export const Taken = eventOf<Amount>('goods.taken', { quantity: 'int' });
export const Short = eventOf<Why>('goods.short', { reason: 'string' });
export const Returned = eventOf<Amount>('goods.returned', { quantity: 'int' });
export const Approved = eventOf<object>('sale.approved');
export const Rejected = eventOf<Why>('sale.rejected', { reason: 'string' });
export const Withdrawn = eventOf<object>('approval.withdrawn');
export const Printed = eventOf<object>('receipt.printed');

export const saleFlow = flow('sale', { version: 1, starts: Opened, completes: Closed, cancels: Voided });

export async function onShelf(tx: Transaction) {
  return (await tx.query<Amount>('select quantity from shelves')).rows[0]!.quantity;
}

export async function move(tx: Transaction, quantity: number) {
  await tx.query('update shelves set quantity = quantity + $1', [quantity]);
  await tx.query(`insert into moves (sku, quantity) values ('pen', $1)`, [quantity]);
}

export interface Mailer {
  send(sagaId: string, idempotencyKey: string): Promise<void>;
}

/** A small flow with a wait, two reactions and a set-based form. `bugs` plants mistakes in it. */
export function till(bugs: { returns?: number; manyTakesOne?: true; manyForgets?: number } = {}) {
  const desk = participant<{ mailer: Mailer }>('desk');
  const sale = desk.origin(saleFlow, {
    complete: { on: Approved, run: () => ({}) },
    cancel: { on: [Short, Returned], deadline: '60s', run: ({ reason }) => ({ reason }) },
  });
  const approval = desk.step(saleFlow, 'approve', {
    on: Taken,
    succeeds: Approved,
    refuses: Rejected,
    run: ({ data, succeed, wait }) => (data.quantity > 2 ? wait() : succeed({})),
    timeout: { after: '20s', run: ({ refuse }) => refuse({ reason: 'Nobody approved it.' }) },
    undo: { emits: Withdrawn, run: () => ({}) },
  });
  desk.reaction('thank', {
    on: Closed,
    once: 'per-saga',
    effect: { call: ({ deps, sagaId, idempotencyKey }) => deps.mailer.send(sagaId, idempotencyKey) },
  });

  const store = participant('store', { migrations: new URL('migrations', import.meta.url) });
  store.step(saleFlow, 'take', {
    on: Opened,
    succeeds: Taken,
    refuses: Short,
    async run({ tx, data, succeed, refuse }) {
      if (data.quantity === 13) throw new Error('Unlucky');
      await tx.query(`insert into moves (sku, quantity) values ('pen', $1)`, [-data.quantity]);
      if ((await onShelf(tx)) < data.quantity) return refuse({ reason: 'Too few.' });
      await tx.query('update shelves set quantity = quantity - $1', [data.quantity]);
      return succeed(data);
    },
    async runMany({ tx, sagas, succeed, refuse }) {
      let left = await onShelf(tx);
      const outcomes = [];
      for (const { data } of sagas) {
        const fits = data.quantity <= left;
        if (fits && bugs.manyTakesOne) left = 0;
        else if (fits) left -= data.quantity;
        if (fits && data.quantity !== bugs.manyForgets) await move(tx, -data.quantity);
        outcomes.push(fits ? succeed(data) : refuse({ reason: 'Too few.' }));
      }
      return outcomes;
    },
    undo: {
      on: [Rejected],
      emits: Returned,
      async run({ tx, done }) {
        await move(tx, bugs.returns ?? done.quantity);
        return done;
      },
    },
  });
  store.reaction('print', {
    on: Closed,
    once: 'per-saga',
    emits: [Printed],
    async run({ tx, sagaId, publish }) {
      await tx.query('insert into receipts values ($1)', [sagaId]);
      publish(Printed, {});
    },
  });
  return { desk, sale, approval, store };
}
