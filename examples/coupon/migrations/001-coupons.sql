-- A customer has at most one coupon waiting, and their next order takes it.
create table coupons (
  customer_id text primary key,
  cashback_cents integer not null,
  minimum_cents integer not null,
  -- The order that holds it, until that order ends.
  order_id text unique
);

create table cashback (order_id text primary key, customer_id text not null, cents integer not null);
