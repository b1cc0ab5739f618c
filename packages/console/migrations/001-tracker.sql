-- Everything but `repairs` is derived from the topics: dropping the schema rebuilds it.
create schema console;

create table console.offsets (
  topic text not null,
  partition int not null,
  next bigint not null,
  primary key (topic, partition)
);

create table console.announcements (
  participant text primary key,
  body json not null
);

-- A saga's events and journal notes. Payloads are decoded when shown, so tracking needs no registry.
create table console.records (
  saga_id text collate "C" not null,
  id text collate "C" not null,
  kind text not null,
  body json not null,
  payload bytea,
  primary key (saga_id, id)
);

create table console.sagas (
  id text collate "C" primary key,
  flow text not null,
  status text not null,
  ending text,
  reason text,
  started_at timestamptz not null,
  ended_at timestamptz,
  -- Each event that it has reached, with the milliseconds that event took.
  reached json not null
);
create index on console.sagas (started_at, id);
create index on console.sagas (status, started_at, id);
create index on console.sagas (flow, started_at, id);

-- Only work that is still owed, so the overview never reads finished sagas.
create table console.holdups (
  saga_id text collate "C" not null,
  flow text not null,
  state text not null,
  participant text not null,
  handler text not null,
  owes text,
  cause text,
  since timestamptz not null,
  due_at timestamptz not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);
create index on console.holdups (saga_id);

-- Sagas by status, and by each event reached.
create table console.tallies (
  flow text not null,
  kind text not null,
  name text not null,
  count bigint not null,
  primary key (flow, kind, name)
);

create table console.repairs (
  id int generated always as identity primary key,
  action text not null,
  filter json not null,
  requested_by text not null,
  requested_at timestamptz not null default now(),
  rate int not null,
  total int not null,
  sent int not null default 0,
  done int not null default 0,
  next_at timestamptz not null default now()
);

-- Closed ones stay, so that a note or a request that comes again finds nothing to do.
create table console.dead_letters (
  id text collate "C" primary key,
  participant text not null,
  handler text not null,
  task_id text not null,
  saga_id text,
  cause text not null,
  time timestamptz not null,
  note json not null,
  open boolean not null default true,
  repair_id int,
  sent_at timestamptz
);
create index on console.dead_letters (time, id) where open;
create index on console.dead_letters (task_id) where open;
create index on console.dead_letters (repair_id, time) where repair_id is not null and sent_at is null;
