create table stock (
  seller_id text,
  sku text,
  available int not null check (available >= 0),
  primary key (seller_id, sku)
);

create table reservations (
  order_id text,
  seller_id text,
  released_at timestamptz,
  primary key (order_id, seller_id)
);

create table labels (
  tracking uuid primary key,
  order_id text not null,
  address text not null,
  voided_at timestamptz
);

-- What the packers have still to do.
create table packing_list (order_id text primary key, tracking uuid not null, since timestamptz not null default now());

create table shipments (order_id text primary key, tracking uuid not null, at timestamptz not null default clock_timestamp());
