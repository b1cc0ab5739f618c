// Written by `quadrille generate` from the .avsc files. Edit those, and run it again.

import { event } from '@quadrille/core';

/** A customer has been asked to pay. */
export type InvoiceIssued = {
  readonly email: string;
  readonly cents: number;
};

/** The customer is to be reminded. */
export type InvoiceOverdue = {
  readonly email: string;
  readonly isLast: boolean;
};

/** The provider has reported a payment. */
export type InvoicePaid = {
  readonly paymentId: string;
};

/** The invoice is closed, as paid. */
export type InvoiceSettled = {
  readonly receipt: string;
};

/** A customer has been asked to pay. */
export const InvoiceIssued = event<InvoiceIssued>('invoice.issued', {
  "type": "record",
  "name": "InvoiceIssued",
  "namespace": "invoices",
  "doc": "A customer has been asked to pay.",
  "fields": [
    {
      "name": "email",
      "type": "string"
    },
    {
      "name": "cents",
      "type": "long"
    }
  ]
});

/** The customer is to be reminded. */
export const InvoiceOverdue = event<InvoiceOverdue>('invoice.overdue', {
  "type": "record",
  "name": "InvoiceOverdue",
  "namespace": "invoices",
  "doc": "The customer is to be reminded.",
  "fields": [
    {
      "name": "email",
      "type": "string"
    },
    {
      "name": "isLast",
      "type": "boolean"
    }
  ]
});

/** The provider has reported a payment. */
export const InvoicePaid = event<InvoicePaid>('invoice.paid', {
  "type": "record",
  "name": "InvoicePaid",
  "namespace": "invoices",
  "doc": "The provider has reported a payment.",
  "fields": [
    {
      "name": "paymentId",
      "type": "string"
    }
  ]
});

/** The invoice is closed, as paid. */
export const InvoiceSettled = event<InvoiceSettled>('invoice.settled', {
  "type": "record",
  "name": "InvoiceSettled",
  "namespace": "invoices",
  "doc": "The invoice is closed, as paid.",
  "fields": [
    {
      "name": "receipt",
      "type": "string"
    }
  ]
});
