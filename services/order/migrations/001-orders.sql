create table products (
  sku text collate "C" primary key,
  price_cents bigint not null check (price_cents >= 0)
);

-- Spare room on each page lets an order end without touching the indexes.
create table orders (
  id text collate "C" primary key,
  customer_id text collate "C" not null,
  items jsonb not null,
  total_cents bigint not null check (total_cents >= 0),
  payment text not null check (payment in ('wallet', 'card')),
  idempotency_key text collate "C",
  status text not null default 'pending' check (status in ('pending', 'completed', 'cancelled')),
  reason text,
  placed_at timestamptz not null default now(),
  ended_at timestamptz
) with (fillfactor = 80);

create unique index orders_by_idempotency_key on orders (idempotency_key) where idempotency_key is not null;
