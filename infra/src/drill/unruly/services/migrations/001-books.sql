-- Both participants have these tables. The books have no constraint, so that whatever goes wrong stays to be seen.

create table deals (
  id text primary key,
  terms json not null,
  -- False for a deal that a handler began.
  placed boolean not null,
  status text not null default 'pending',
  placed_at timestamptz not null default clock_timestamp(),
  ended_at timestamptz
);
create view orders as select id, id as idempotency_key, status, placed_at, ended_at from deals where placed;

-- Each run of a handler that commits leaves a debit and a credit, under whatever tenant and role were in force.
create table entries (
  deal_id text not null,
  site text not null,
  side text not null,
  amount integer not null,
  tenant text not null default coalesce(nullif(current_setting('app.tenant', true), ''), 'house'),
  role text not null default case when current_user = session_user then 'own' else current_user end
);

-- What has left each wallet and each shelf.
create table totals (
  account text primary key,
  taken bigint not null
);

-- What a handler was told when it called cancel, resolve or begin.
create table calls (
  deal_id text not null,
  call text not null,
  target text not null,
  answer text not null
);

-- The role that handlers assume. Every server has it, and it may not touch Quadrille's tables.
grant select, insert, update on deals, entries, totals to pg_monitor;

-- A claim's lease is 15 s, and seldom runs out. No guarantee may depend on its length, so a call's is cut short.
create function cut_lease() returns trigger language plpgsql as $$
begin
  new.due_at := least(new.due_at, quadrille.now() + interval '400 milliseconds');
  return new;
end $$;
create trigger cut_lease before update on quadrille.tasks
  for each row when (new.claim > old.claim and new.kind = 'call') execute function cut_lease();
