create table orders (
  id text primary key,
  status text not null default 'pending',
  placed_at timestamptz not null default now(),
  ended_at timestamptz
);
