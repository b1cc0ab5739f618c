import type { Sagas } from '@quadrille/core';
import { collect, markForReturn } from './billing.ts';

export interface Payment {
  readonly paymentId: string;
  readonly invoiceId: string;
}

export function onPayment(sagas: Sagas, { paymentId, invoiceId }: Payment): Promise<void> {
  return sagas.transaction(async (tx) => {
    const insert = 'insert into payments (id, invoice_id) values ($1, $2) on conflict do nothing';
    const { rowCount } = await tx.query(insert, [paymentId, invoiceId]);
    if (rowCount === 0) return;

    const outcome = await sagas.answer(tx, collect, invoiceId, ({ succeed }) => succeed({ paymentId }));
    if (outcome === 'too-late') await markForReturn(tx, paymentId);
  });
}
