// Written by `quadrille generate` from the .avsc files. Edit those, and run it again.

import { event } from '@quadrille/core';

/** The order has the coupon of its customer, if there was one. */
export type CouponApplied = {
  readonly cashbackCents: number;
};

/** The order does not meet the terms of the coupon. */
export type CouponRefused = {
  readonly reason: string;
};

/** The order was cancelled, and its coupon can be used again. */
export type CouponReturned = {
  readonly cashbackCents: number;
};

/** The order has the coupon of its customer, if there was one. */
export const CouponApplied = event<CouponApplied>('coupon.applied', {
  "type": "record",
  "name": "CouponApplied",
  "namespace": "shop",
  "doc": "The order has the coupon of its customer, if there was one.",
  "fields": [
    {
      "name": "cashbackCents",
      "type": "long"
    }
  ]
});

/** The order does not meet the terms of the coupon. */
export const CouponRefused = event<CouponRefused>('coupon.refused', {
  "type": "record",
  "name": "CouponRefused",
  "namespace": "shop",
  "doc": "The order does not meet the terms of the coupon.",
  "fields": [
    {
      "name": "reason",
      "type": "string"
    }
  ]
});

/** The order was cancelled, and its coupon can be used again. */
export const CouponReturned = event<CouponReturned>('coupon.returned', {
  "type": "record",
  "name": "CouponReturned",
  "namespace": "shop",
  "doc": "The order was cancelled, and its coupon can be used again.",
  "fields": [
    {
      "name": "cashbackCents",
      "type": "long"
    }
  ]
});
