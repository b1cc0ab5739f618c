import { event, flow, type Transaction } from '@quadrille/core';

const saleEvent = (name: string) =>
  event<{ cents: number }>(`sale.${name}`, {
    type: 'record',
    name,
    fields: [{ name: 'cents', type: 'int' }],
  });

export const Opened = saleEvent('opened');
export const Charged = saleEvent('charged');
export const Declined = saleEvent('declined');
export const Refunded = saleEvent('refunded');
export const Shipped = saleEvent('shipped');
export const Closed = saleEvent('closed');
export const Dropped = saleEvent('dropped');
export const saleFlow = flow('sale', { version: 1, starts: Opened, completes: Closed, cancels: Dropped });

export const migrations = new URL('migrations', import.meta.url);

export async function write(tx: Transaction, sagaId: string, what: string) {
  await tx.query('insert into rows values ($1, $2)', [sagaId, what]);
  return { cents: 0 };
}
