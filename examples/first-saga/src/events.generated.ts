// Written by `quadrille generate` from the .avsc files. Edit those, and run it again.

import { event } from '@quadrille/core';

/** The seat is kept for this customer. */
export type SeatHeld = {
  readonly customerId: string;
  readonly seat: string;
  readonly priceCents: number;
};

/** The seat is not free. */
export type SeatRefused = {
  readonly reason: string;
};

/** The seat is free again. */
export type SeatReleased = {
  readonly seat: string;
};

/** There will be no ticket. */
export type TicketCancelled = {
  readonly reason: string;
};

/** The seat is sold and paid for. */
export type TicketIssued = { readonly [field: string]: never };

/** A customer asked for a seat. */
export type TicketRequested = {
  readonly customerId: string;
  readonly seat: string;
  readonly priceCents: number;
};

/** The customer has paid. */
export type WalletCharged = {
  readonly customerId: string;
  readonly priceCents: number;
};

/** The customer could not pay. */
export type WalletDeclined = {
  readonly reason: string;
};

/** The customer has the money back. */
export type WalletRefunded = {
  readonly customerId: string;
  readonly priceCents: number;
};

/** The seat is kept for this customer. */
export const SeatHeld = event<SeatHeld>('seat.held', {
  "type": "record",
  "name": "SeatHeld",
  "namespace": "tickets",
  "doc": "The seat is kept for this customer.",
  "fields": [
    {
      "name": "customerId",
      "type": "string"
    },
    {
      "name": "seat",
      "type": "string"
    },
    {
      "name": "priceCents",
      "type": "long"
    }
  ]
});

/** The seat is not free. */
export const SeatRefused = event<SeatRefused>('seat.refused', {
  "type": "record",
  "name": "SeatRefused",
  "namespace": "tickets",
  "doc": "The seat is not free.",
  "fields": [
    {
      "name": "reason",
      "type": "string"
    }
  ]
});

/** The seat is free again. */
export const SeatReleased = event<SeatReleased>('seat.released', {
  "type": "record",
  "name": "SeatReleased",
  "namespace": "tickets",
  "doc": "The seat is free again.",
  "fields": [
    {
      "name": "seat",
      "type": "string"
    }
  ]
});

/** There will be no ticket. */
export const TicketCancelled = event<TicketCancelled>('ticket.cancelled', {
  "type": "record",
  "name": "TicketCancelled",
  "namespace": "tickets",
  "doc": "There will be no ticket.",
  "fields": [
    {
      "name": "reason",
      "type": "string"
    }
  ]
});

/** The seat is sold and paid for. */
export const TicketIssued = event<TicketIssued>('ticket.issued', {
  "type": "record",
  "name": "TicketIssued",
  "namespace": "tickets",
  "doc": "The seat is sold and paid for.",
  "fields": []
});

/** A customer asked for a seat. */
export const TicketRequested = event<TicketRequested>('ticket.requested', {
  "type": "record",
  "name": "TicketRequested",
  "namespace": "tickets",
  "doc": "A customer asked for a seat.",
  "fields": [
    {
      "name": "customerId",
      "type": "string"
    },
    {
      "name": "seat",
      "type": "string"
    },
    {
      "name": "priceCents",
      "type": "long"
    }
  ]
});

/** The customer has paid. */
export const WalletCharged = event<WalletCharged>('wallet.charged', {
  "type": "record",
  "name": "WalletCharged",
  "namespace": "tickets",
  "doc": "The customer has paid.",
  "fields": [
    {
      "name": "customerId",
      "type": "string"
    },
    {
      "name": "priceCents",
      "type": "long"
    }
  ]
});

/** The customer could not pay. */
export const WalletDeclined = event<WalletDeclined>('wallet.declined', {
  "type": "record",
  "name": "WalletDeclined",
  "namespace": "tickets",
  "doc": "The customer could not pay.",
  "fields": [
    {
      "name": "reason",
      "type": "string"
    }
  ]
});

/** The customer has the money back. */
export const WalletRefunded = event<WalletRefunded>('wallet.refunded', {
  "type": "record",
  "name": "WalletRefunded",
  "namespace": "tickets",
  "doc": "The customer has the money back.",
  "fields": [
    {
      "name": "customerId",
      "type": "string"
    },
    {
      "name": "priceCents",
      "type": "long"
    }
  ]
});
