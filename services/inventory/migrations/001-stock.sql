-- Spare room on each page lets a row be updated without touching the index.
create table stock (
  sku text collate "C" primary key,
  on_hand bigint not null default 0,
  frozen bigint not null default 0,
  check (frozen between 0 and on_hand)
) with (fillfactor = 70);

-- Rows are only ever added. A 'count' is the signed correction that a stocktake made to on_hand.
create table stock_ledger (
  id bigint generated always as identity primary key,
  at timestamptz not null default now(),
  kind text not null check (kind in ('count', 'freeze', 'release', 'ship')),
  order_id text collate "C",
  sku text collate "C" not null,
  quantity bigint not null check (quantity > 0 or kind = 'count')
);
