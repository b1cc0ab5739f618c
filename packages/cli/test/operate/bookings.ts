import { event, flow, participant } from '@quadrille/core';

interface Booking {
  readonly cents: number;
  readonly way: string;
}

function booking(name: string) {
  const fields = [
    { name: 'cents', type: 'int' },
    { name: 'way', type: 'string' },
  ];
  return event<Booking>(`booking.${name}`, { type: 'record', name, namespace: 'bookings', fields });
}

export const Requested = booking('requested');
export const Charged = booking('charged');
export const Declined = booking('declined');
export const Refunded = booking('refunded');
export const Seated = booking('seated');
export const Unseated = booking('unseated');
export const Confirmed = booking('confirmed');
export const Dropped = booking('dropped');
export const Noted = booking('noted');

const bookingFlow = flow('booking', {
  version: 1,
  starts: Requested,
  completes: Confirmed,
  cancels: Dropped,
});

export const desk = participant('desk', { migrations: new URL('migrations', import.meta.url) });

export const book = desk.origin(bookingFlow, {
  complete: {
    on: Seated,
    async run({ tx, sagaId }) {
      const { rows } = await tx.query<{ amount: number }>('select amount from ledger where id = $1', [
        sagaId,
      ]);
      return { cents: rows[0]!.amount, way: 'confirmed' };
    },
  },
  cancel: { on: [Declined, Refunded], deadline: '10m', run: ({ cause }) => ({ cents: 0, way: cause }) },
});

export interface Bank {
  /** Fails while it has a message. */
  readonly fault?: string;
  readonly calls?: string[];
  readonly limit?: number;
}

export const billing = participant<Bank | undefined>('billing', {
  migrations: new URL('migrations', import.meta.url),
});

billing.step(bookingFlow, 'charge', {
  on: Requested,
  succeeds: Charged,
  refuses: Declined,
  retry: [],
  async run({ tx, sagaId, data, deps, succeed, refuse, call }) {
    if (deps?.fault && data.way === 'fragile') throw new Error(`${deps.fault} for ${sagaId}`);
    if (data.cents > (deps?.limit ?? 1000)) return refuse(data, { reason: 'over the limit' });
    await tx.query(
      'insert into ledger values ($1, $2) on conflict (id) do update set amount = ledger.amount + $2',
      [sagaId, data.cents],
    );
    if (data.way !== 'voucher') return data.way === 'card' ? call() : succeed(data);
    const { rowCount } = await tx.query(
      `update ledger set amount = amount - 1 where id = 'vouchers' and amount > 0`,
    );
    return rowCount ? succeed(data) : refuse(data, { reason: 'no voucher left' });
  },
  effect: {
    async call({ deps, sagaId, data, succeed }) {
      deps!.calls!.push(`call ${sagaId}`);
      return succeed(data);
    },
    reverse: async ({ deps, sagaId }) => deps!.calls!.push(`reverse ${sagaId}`),
  },
  undo: { on: [Unseated], emits: Refunded, run: ({ done }) => done },
});

billing.reaction('memo', {
  on: [Noted, Confirmed],
  run: ({ tx }) =>
    tx.query(
      `insert into ledger values ('memos', 1) on conflict (id) do update set amount = ledger.amount + 1`,
    ),
  effect: { call: async ({ deps, sagaId }) => deps!.calls!.push(`mail ${sagaId}`) },
});

export const seating = participant('seating');

seating.step(bookingFlow, 'seat', {
  on: Charged,
  succeeds: Seated,
  refuses: Unseated,
  run: ({ data, succeed, refuse }) =>
    data.cents === 13 ? refuse(data, { reason: 'no seat' }) : succeed(data),
});
