-- Spare room on each page lets a row be updated without touching the index.
create table wallets (
  customer_id text collate "C" primary key,
  balance_cents bigint not null check (balance_cents >= 0),
  -- The limit is on all that was ever paid in, not on the balance, so that a refund always fits.
  deposited_cents bigint not null
) with (fillfactor = 70);

-- Rows are only ever added. Those of cards mirror the gateway's books, and move no wallet.
create table payment_ledger (
  id bigint generated always as identity primary key,
  at timestamptz not null default now(),
  kind text not null check (kind in ('deposit', 'charge', 'refund')),
  method text not null check (method in ('wallet', 'card')),
  order_id text collate "C",
  customer_id text collate "C" not null,
  amount_cents bigint not null check (amount_cents > 0)
);

create table deposit_keys (
  idempotency_key text collate "C" primary key,
  customer_id text collate "C" not null,
  amount_cents bigint not null
);
