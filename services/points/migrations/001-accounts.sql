-- Spare room on each page lets a row be updated without touching the index.
create table accounts (
  customer_id text collate "C" primary key,
  points bigint not null default 0 check (points >= 0),
  suspended boolean not null default false
) with (fillfactor = 70);

-- Rows are only ever added.
create table points_ledger (
  id bigint generated always as identity primary key,
  at timestamptz not null default now(),
  kind text not null check (kind in ('award', 'revoke')),
  order_id text collate "C" not null,
  customer_id text collate "C" not null,
  points bigint not null check (points > 0)
);
