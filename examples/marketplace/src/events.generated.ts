// Written by `quadrille generate` from the .avsc files. Edit those, and run it again.

import { event } from '@quadrille/core';

/** Take the amount that is held. */
export type CaptureRequested = {
  readonly authorisation: string;
  readonly cents: number;
};

/** The amount is held. */
export type CardAuthorised = {
  readonly authorisation: string;
  readonly cents: number;
};

/** The customer has paid. */
export type CardCaptured = {
  readonly cents: number;
};

/** Hold an amount on the customer's card. */
export type CardRequested = {
  readonly customerId: string;
  readonly cents: number;
};

/** The parcel is on its way, and everyone is paid. */
export type CheckoutCompleted = {
  readonly tracking: string;
};

/** A customer placed an order. */
export type CheckoutStarted = {
  readonly customerId: string;
  readonly address: string;
  readonly lines: readonly Line[];
};

/** Some of one seller's product, and what they cost together. */
export type Line = {
  readonly sellerId: string;
  readonly sku: string;
  readonly quantity: number;
  readonly cents: number;
};

/** The postage is paid. */
export type LabelBought = {
  readonly tracking: string;
};

/** Buy postage. */
export type LabelRequested = {
  readonly address: string;
};

/** Pack the order, and hand it to the carrier. */
export type ParcelRequested = {
  readonly tracking: string;
};

/** The carrier has the parcel. */
export type ParcelShipped = {
  readonly tracking: string;
};

/** Pay a seller for their part of an order. */
export type PayoutRequested = {
  readonly sellerId: string;
  readonly cents: number;
};

/** The order may go on. */
export type ReviewApproved = {
  readonly reviewer: string;
};

/** Have a person look at a doubtful order. */
export type ReviewRequested = {
  readonly score: number;
};

/** Score an order for fraud. */
export type RiskRequested = {
  readonly customerId: string;
  readonly cents: number;
};

/** From 0, which is safe, to 100. */
export type RiskScored = {
  readonly score: number;
};

/** The seller has the money. */
export type SellerPaid = {
  readonly sellerId: string;
  readonly cents: number;
};

/** Set aside one seller's part of an order. */
export type StockRequested = {
  readonly sellerId: string;
  readonly lines: readonly Line[];
};

/** The goods are set aside. */
export type StockReserved = {
  readonly sellerId: string;
  readonly lines: readonly Line[];
};

/** Take the amount that is held. */
export const CaptureRequested = event<CaptureRequested>('capture.requested', {
  "type": "record",
  "name": "CaptureRequested",
  "namespace": "marketplace",
  "doc": "Take the amount that is held.",
  "fields": [
    {
      "name": "authorisation",
      "type": "string"
    },
    {
      "name": "cents",
      "type": "long"
    }
  ]
});

/** The amount is held. */
export const CardAuthorised = event<CardAuthorised>('card.authorised', {
  "type": "record",
  "name": "CardAuthorised",
  "namespace": "marketplace",
  "doc": "The amount is held.",
  "fields": [
    {
      "name": "authorisation",
      "type": "string"
    },
    {
      "name": "cents",
      "type": "long"
    }
  ]
});

/** The customer has paid. */
export const CardCaptured = event<CardCaptured>('card.captured', {
  "type": "record",
  "name": "CardCaptured",
  "namespace": "marketplace",
  "doc": "The customer has paid.",
  "fields": [
    {
      "name": "cents",
      "type": "long"
    }
  ]
});

/** Hold an amount on the customer's card. */
export const CardRequested = event<CardRequested>('card.requested', {
  "type": "record",
  "name": "CardRequested",
  "namespace": "marketplace",
  "doc": "Hold an amount on the customer's card.",
  "fields": [
    {
      "name": "customerId",
      "type": "string"
    },
    {
      "name": "cents",
      "type": "long"
    }
  ]
});

/** The parcel is on its way, and everyone is paid. */
export const CheckoutCompleted = event<CheckoutCompleted>('checkout.completed', {
  "type": "record",
  "name": "CheckoutCompleted",
  "namespace": "marketplace",
  "doc": "The parcel is on its way, and everyone is paid.",
  "fields": [
    {
      "name": "tracking",
      "type": "string"
    }
  ]
});

/** A customer placed an order. */
export const CheckoutStarted = event<CheckoutStarted>('checkout.started', {
  "type": "record",
  "name": "CheckoutStarted",
  "namespace": "marketplace",
  "doc": "A customer placed an order.",
  "fields": [
    {
      "name": "customerId",
      "type": "string"
    },
    {
      "name": "address",
      "type": "string"
    },
    {
      "name": "lines",
      "type": {
        "type": "array",
        "items": {
          "type": "record",
          "name": "Line",
          "doc": "Some of one seller's product, and what they cost together.",
          "fields": [
            {
              "name": "sellerId",
              "type": "string"
            },
            {
              "name": "sku",
              "type": "string"
            },
            {
              "name": "quantity",
              "type": "int"
            },
            {
              "name": "cents",
              "type": "long"
            }
          ]
        }
      }
    }
  ]
});

/** The postage is paid. */
export const LabelBought = event<LabelBought>('label.bought', {
  "type": "record",
  "name": "LabelBought",
  "namespace": "marketplace",
  "doc": "The postage is paid.",
  "fields": [
    {
      "name": "tracking",
      "type": "string"
    }
  ]
});

/** Buy postage. */
export const LabelRequested = event<LabelRequested>('label.requested', {
  "type": "record",
  "name": "LabelRequested",
  "namespace": "marketplace",
  "doc": "Buy postage.",
  "fields": [
    {
      "name": "address",
      "type": "string"
    }
  ]
});

/** Pack the order, and hand it to the carrier. */
export const ParcelRequested = event<ParcelRequested>('parcel.requested', {
  "type": "record",
  "name": "ParcelRequested",
  "namespace": "marketplace",
  "doc": "Pack the order, and hand it to the carrier.",
  "fields": [
    {
      "name": "tracking",
      "type": "string"
    }
  ]
});

/** The carrier has the parcel. */
export const ParcelShipped = event<ParcelShipped>('parcel.shipped', {
  "type": "record",
  "name": "ParcelShipped",
  "namespace": "marketplace",
  "doc": "The carrier has the parcel.",
  "fields": [
    {
      "name": "tracking",
      "type": "string"
    }
  ]
});

/** Pay a seller for their part of an order. */
export const PayoutRequested = event<PayoutRequested>('payout.requested', {
  "type": "record",
  "name": "PayoutRequested",
  "namespace": "marketplace",
  "doc": "Pay a seller for their part of an order.",
  "fields": [
    {
      "name": "sellerId",
      "type": "string"
    },
    {
      "name": "cents",
      "type": "long"
    }
  ]
});

/** The order may go on. */
export const ReviewApproved = event<ReviewApproved>('review.approved', {
  "type": "record",
  "name": "ReviewApproved",
  "namespace": "marketplace",
  "doc": "The order may go on.",
  "fields": [
    {
      "name": "reviewer",
      "type": "string"
    }
  ]
});

/** Have a person look at a doubtful order. */
export const ReviewRequested = event<ReviewRequested>('review.requested', {
  "type": "record",
  "name": "ReviewRequested",
  "namespace": "marketplace",
  "doc": "Have a person look at a doubtful order.",
  "fields": [
    {
      "name": "score",
      "type": "int"
    }
  ]
});

/** Score an order for fraud. */
export const RiskRequested = event<RiskRequested>('risk.requested', {
  "type": "record",
  "name": "RiskRequested",
  "namespace": "marketplace",
  "doc": "Score an order for fraud.",
  "fields": [
    {
      "name": "customerId",
      "type": "string"
    },
    {
      "name": "cents",
      "type": "long"
    }
  ]
});

/** From 0, which is safe, to 100. */
export const RiskScored = event<RiskScored>('risk.scored', {
  "type": "record",
  "name": "RiskScored",
  "namespace": "marketplace",
  "doc": "From 0, which is safe, to 100.",
  "fields": [
    {
      "name": "score",
      "type": "int"
    }
  ]
});

/** The seller has the money. */
export const SellerPaid = event<SellerPaid>('seller.paid', {
  "type": "record",
  "name": "SellerPaid",
  "namespace": "marketplace",
  "doc": "The seller has the money.",
  "fields": [
    {
      "name": "sellerId",
      "type": "string"
    },
    {
      "name": "cents",
      "type": "long"
    }
  ]
});

/** Set aside one seller's part of an order. */
export const StockRequested = event<StockRequested>('stock.requested', {
  "type": "record",
  "name": "StockRequested",
  "namespace": "marketplace",
  "doc": "Set aside one seller's part of an order.",
  "fields": [
    {
      "name": "sellerId",
      "type": "string"
    },
    {
      "name": "lines",
      "type": {
        "type": "array",
        "items": {
          "type": "record",
          "name": "Line",
          "doc": "Some of one seller's product, and what they cost together.",
          "fields": [
            {
              "name": "sellerId",
              "type": "string"
            },
            {
              "name": "sku",
              "type": "string"
            },
            {
              "name": "quantity",
              "type": "int"
            },
            {
              "name": "cents",
              "type": "long"
            }
          ],
          "namespace": "marketplace"
        }
      }
    }
  ]
});

/** The goods are set aside. */
export const StockReserved = event<StockReserved>('stock.reserved', {
  "type": "record",
  "name": "StockReserved",
  "namespace": "marketplace",
  "doc": "The goods are set aside.",
  "fields": [
    {
      "name": "sellerId",
      "type": "string"
    },
    {
      "name": "lines",
      "type": {
        "type": "array",
        "items": {
          "type": "record",
          "name": "Line",
          "doc": "Some of one seller's product, and what they cost together.",
          "fields": [
            {
              "name": "sellerId",
              "type": "string"
            },
            {
              "name": "sku",
              "type": "string"
            },
            {
              "name": "quantity",
              "type": "int"
            },
            {
              "name": "cents",
              "type": "long"
            }
          ],
          "namespace": "marketplace"
        }
      }
    }
  ]
});
