// Written by `quadrille generate` from the .avsc files. Edit those, and run it again.

import { event } from '@quadrille/core';

/** Every line of the order is frozen: still on hand, but no longer for sale. */
export type InventoryDeducted = {
  /** Who placed the order. */
  readonly customerId: string;
  /** The lines, as ordered. */
  readonly items: readonly Item[];
  /** The price of the whole order, in cents. */
  readonly totalCents: number;
  /** How the customer pays. */
  readonly payment: PaymentMethod;
};

/** A line of an order. */
export type Item = {
  /** The product. */
  readonly sku: string;
  /** How many units, from 1. */
  readonly quantity: number;
};

/** A reader sees a method that was added after it was built as `unknown`. */
export type PaymentMethod = 'wallet' | 'card' | 'unknown';

/** The order cannot be filled, and nothing was frozen. */
export type InventoryFailed = {
  /** The first product that is short. */
  readonly sku: string;
  /** Why, in a sentence for the customer. */
  readonly reason: string;
};

/** The order's frozen stock is for sale again. */
export type InventoryRestored = {
  /** The lines that were released. */
  readonly items: readonly Item[];
};

/** A step refused, the deadline passed or the customer asked. This is final: every step that ran is undone. */
export type OrderCancelled = {
  /** Why, in a sentence for the customer. */
  readonly reason: string;
};

/** Every step succeeded. This is final: the frozen stock leaves, and nothing is undone. */
export type OrderCompleted = {
  /** Who placed the order. */
  readonly customerId: string;
  /** The price of the whole order, in cents. */
  readonly totalCents: number;
};

/** A customer placed an order, and its saga began. Like every event of the saga, it is keyed by the order's id. */
export type OrderCreated = {
  /** Who placed the order. */
  readonly customerId: string;
  /** One to 100 lines. A SKU may appear on several. */
  readonly items: readonly Item[];
  /** The price of the whole order, in cents. */
  readonly totalCents: number;
  /** How the customer pays. */
  readonly payment: PaymentMethod;
};

/** The customer has paid. */
export type PaymentCharged = {
  /** Who placed the order. */
  readonly customerId: string;
  /** What was taken, in cents. It is 0 for a free order. */
  readonly amountCents: number;
  /** Where the money came from. */
  readonly payment: PaymentMethod;
};

/** The payment was declined, and nothing was taken. */
export type PaymentFailed = {
  /** Why, in a sentence for the customer. */
  readonly reason: string;
};

/** The whole payment went back to where it came from. */
export type PaymentRefunded = {
  /** Who placed the order. */
  readonly customerId: string;
  /** What was returned, in cents. */
  readonly amountCents: number;
};

/** The customer's points account was credited. */
export type PointsAwarded = {
  /** Who placed the order. */
  readonly customerId: string;
  /** One for each whole 100 cents paid. It may be 0. */
  readonly points: number;
};

/** The points account refused the order, and nothing was credited. */
export type PointsFailed = {
  /** Why, in a sentence for the customer. */
  readonly reason: string;
};

/** The points of a cancelled order were taken back. */
export type PointsRevoked = {
  /** Who placed the order. */
  readonly customerId: string;
  /** How many were taken back. */
  readonly points: number;
};

/** Every line of the order is frozen: still on hand, but no longer for sale. */
export const InventoryDeducted = event<InventoryDeducted>('inventory.deducted', {
  "type": "record",
  "name": "InventoryDeducted",
  "namespace": "shop",
  "doc": "Every line of the order is frozen: still on hand, but no longer for sale.",
  "fields": [
    {
      "name": "customerId",
      "type": "string",
      "doc": "Who placed the order."
    },
    {
      "name": "items",
      "type": {
        "type": "array",
        "items": {
          "type": "record",
          "name": "Item",
          "doc": "A line of an order.",
          "fields": [
            {
              "name": "sku",
              "type": "string",
              "doc": "The product."
            },
            {
              "name": "quantity",
              "type": "int",
              "doc": "How many units, from 1."
            }
          ]
        }
      },
      "doc": "The lines, as ordered."
    },
    {
      "name": "totalCents",
      "type": "long",
      "doc": "The price of the whole order, in cents."
    },
    {
      "name": "payment",
      "type": {
        "type": "enum",
        "name": "PaymentMethod",
        "doc": "A reader sees a method that was added after it was built as `unknown`.",
        "symbols": [
          "wallet",
          "card",
          "unknown"
        ],
        "default": "unknown"
      },
      "doc": "How the customer pays."
    }
  ]
});

/** The order cannot be filled, and nothing was frozen. */
export const InventoryFailed = event<InventoryFailed>('inventory.failed', {
  "type": "record",
  "name": "InventoryFailed",
  "namespace": "shop",
  "doc": "The order cannot be filled, and nothing was frozen.",
  "fields": [
    {
      "name": "sku",
      "type": "string",
      "doc": "The first product that is short."
    },
    {
      "name": "reason",
      "type": "string",
      "doc": "Why, in a sentence for the customer."
    }
  ]
});

/** The order's frozen stock is for sale again. */
export const InventoryRestored = event<InventoryRestored>('inventory.restored', {
  "type": "record",
  "name": "InventoryRestored",
  "namespace": "shop",
  "doc": "The order's frozen stock is for sale again.",
  "fields": [
    {
      "name": "items",
      "type": {
        "type": "array",
        "items": {
          "type": "record",
          "name": "Item",
          "doc": "A line of an order.",
          "fields": [
            {
              "name": "sku",
              "type": "string",
              "doc": "The product."
            },
            {
              "name": "quantity",
              "type": "int",
              "doc": "How many units, from 1."
            }
          ]
        }
      },
      "doc": "The lines that were released."
    }
  ]
});

/** A step refused, the deadline passed or the customer asked. This is final: every step that ran is undone. */
export const OrderCancelled = event<OrderCancelled>('order.cancelled', {
  "type": "record",
  "name": "OrderCancelled",
  "namespace": "shop",
  "doc": "A step refused, the deadline passed or the customer asked. This is final: every step that ran is undone.",
  "fields": [
    {
      "name": "reason",
      "type": "string",
      "doc": "Why, in a sentence for the customer."
    }
  ]
});

/** Every step succeeded. This is final: the frozen stock leaves, and nothing is undone. */
export const OrderCompleted = event<OrderCompleted>('order.completed', {
  "type": "record",
  "name": "OrderCompleted",
  "namespace": "shop",
  "doc": "Every step succeeded. This is final: the frozen stock leaves, and nothing is undone.",
  "fields": [
    {
      "name": "customerId",
      "type": "string",
      "doc": "Who placed the order."
    },
    {
      "name": "totalCents",
      "type": "long",
      "doc": "The price of the whole order, in cents."
    }
  ]
});

/** A customer placed an order, and its saga began. Like every event of the saga, it is keyed by the order's id. */
export const OrderCreated = event<OrderCreated>('order.created', {
  "type": "record",
  "name": "OrderCreated",
  "namespace": "shop",
  "doc": "A customer placed an order, and its saga began. Like every event of the saga, it is keyed by the order's id.",
  "fields": [
    {
      "name": "customerId",
      "type": "string",
      "doc": "Who placed the order."
    },
    {
      "name": "items",
      "type": {
        "type": "array",
        "items": {
          "type": "record",
          "name": "Item",
          "doc": "A line of an order.",
          "fields": [
            {
              "name": "sku",
              "type": "string",
              "doc": "The product."
            },
            {
              "name": "quantity",
              "type": "int",
              "doc": "How many units, from 1."
            }
          ]
        }
      },
      "doc": "One to 100 lines. A SKU may appear on several."
    },
    {
      "name": "totalCents",
      "type": "long",
      "doc": "The price of the whole order, in cents."
    },
    {
      "name": "payment",
      "type": {
        "type": "enum",
        "name": "PaymentMethod",
        "doc": "A reader sees a method that was added after it was built as `unknown`.",
        "symbols": [
          "wallet",
          "card",
          "unknown"
        ],
        "default": "unknown"
      },
      "doc": "How the customer pays."
    }
  ]
});

/** The customer has paid. */
export const PaymentCharged = event<PaymentCharged>('payment.charged', {
  "type": "record",
  "name": "PaymentCharged",
  "namespace": "shop",
  "doc": "The customer has paid.",
  "fields": [
    {
      "name": "customerId",
      "type": "string",
      "doc": "Who placed the order."
    },
    {
      "name": "amountCents",
      "type": "long",
      "doc": "What was taken, in cents. It is 0 for a free order."
    },
    {
      "name": "payment",
      "type": {
        "type": "enum",
        "name": "PaymentMethod",
        "doc": "A reader sees a method that was added after it was built as `unknown`.",
        "symbols": [
          "wallet",
          "card",
          "unknown"
        ],
        "default": "unknown"
      },
      "doc": "Where the money came from."
    }
  ]
});

/** The payment was declined, and nothing was taken. */
export const PaymentFailed = event<PaymentFailed>('payment.failed', {
  "type": "record",
  "name": "PaymentFailed",
  "namespace": "shop",
  "doc": "The payment was declined, and nothing was taken.",
  "fields": [
    {
      "name": "reason",
      "type": "string",
      "doc": "Why, in a sentence for the customer."
    }
  ]
});

/** The whole payment went back to where it came from. */
export const PaymentRefunded = event<PaymentRefunded>('payment.refunded', {
  "type": "record",
  "name": "PaymentRefunded",
  "namespace": "shop",
  "doc": "The whole payment went back to where it came from.",
  "fields": [
    {
      "name": "customerId",
      "type": "string",
      "doc": "Who placed the order."
    },
    {
      "name": "amountCents",
      "type": "long",
      "doc": "What was returned, in cents."
    }
  ]
});

/** The customer's points account was credited. */
export const PointsAwarded = event<PointsAwarded>('points.awarded', {
  "type": "record",
  "name": "PointsAwarded",
  "namespace": "shop",
  "doc": "The customer's points account was credited.",
  "fields": [
    {
      "name": "customerId",
      "type": "string",
      "doc": "Who placed the order."
    },
    {
      "name": "points",
      "type": "long",
      "doc": "One for each whole 100 cents paid. It may be 0."
    }
  ]
});

/** The points account refused the order, and nothing was credited. */
export const PointsFailed = event<PointsFailed>('points.failed', {
  "type": "record",
  "name": "PointsFailed",
  "namespace": "shop",
  "doc": "The points account refused the order, and nothing was credited.",
  "fields": [
    {
      "name": "reason",
      "type": "string",
      "doc": "Why, in a sentence for the customer."
    }
  ]
});

/** The points of a cancelled order were taken back. */
export const PointsRevoked = event<PointsRevoked>('points.revoked', {
  "type": "record",
  "name": "PointsRevoked",
  "namespace": "shop",
  "doc": "The points of a cancelled order were taken back.",
  "fields": [
    {
      "name": "customerId",
      "type": "string",
      "doc": "Who placed the order."
    },
    {
      "name": "points",
      "type": "long",
      "doc": "How many were taken back."
    }
  ]
});
