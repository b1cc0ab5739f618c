import { event, flow, participant, type Transaction } from '@quadrille/core';
import { InvoiceIssued, InvoiceOverdue, InvoicePaid, InvoiceSettled } from './events.generated.ts';

const InvoiceUnpaid = event('invoice.unpaid', 'reason');
const PaymentReturned = event('payment.returned');
const InvoiceVoided = event('invoice.voided', 'reason');

const invoiceFlow = flow('invoice', {
  version: 1,
  starts: InvoiceIssued,
  completes: InvoiceSettled,
  cancels: InvoiceVoided,
});

export interface Mailer {
  send(to: string, subject: string, idempotencyKey: string): Promise<void>;
}

export const billing = participant<{ mailer: Mailer }>('billing', {
  migrations: new URL('../migrations', import.meta.url),
  publishes: [InvoiceOverdue],
});

export async function markForReturn(tx: Transaction, paymentId: string): Promise<void> {
  await tx.query('update payments set must_be_returned = true where id = $1', [paymentId]);
}

export const collect = billing.step(invoiceFlow, 'collect', {
  on: InvoiceIssued,
  succeeds: InvoicePaid,
  refuses: InvoiceUnpaid,
  run: ({ wait }) => wait(),
  timeout: { after: '14d', run: ({ refuse }) => refuse({ reason: 'It was not paid in time.' }) },
  remind: {
    after: ['7d', '13d'],
    run: ({ data, nth, publish }) => publish(InvoiceOverdue, { email: data.email, isLast: nth === 2 }),
  },
  early: {
    keepFor: '15d',
    async unused({ tx, verdict }) {
      if (verdict.outcome === 'succeeded') await markForReturn(tx, verdict.data.paymentId);
    },
  },
  undo: {
    emits: PaymentReturned,
    async run({ tx, done }) {
      await markForReturn(tx, done.paymentId);
      return {};
    },
  },
});

billing.reaction('send-reminder', {
  on: InvoiceOverdue,
  effect: {
    call: ({ deps, data, idempotencyKey }) =>
      deps.mailer.send(data.email, data.isLast ? 'Last reminder' : 'Reminder', idempotencyKey),
  },
});

export const invoice = billing.origin(invoiceFlow, {
  complete: { on: InvoicePaid, run: ({ sagaId }) => ({ receipt: `receipt-${sagaId}` }) },
  cancel: { on: [InvoiceUnpaid], deadline: '15d', run: ({ reason }) => ({ reason }) },
});
