-- The clock of deadlines, retries and leases. A function, so that a simulation can replace it.
create function quadrille.now() returns timestamptz language sql stable as 'select statement_timestamp()';

create table quadrille.participants (
  name text primary key,
  -- Finished sagas that began before this may have been forgotten.
  pruned_before timestamptz
);

-- Every handler that has ever started, so that instances of different releases know of each other's.
create table quadrille.handlers (
  participant text not null,
  name text not null,
  events text[] not null,
  starts_at timestamptz not null,
  seen_at timestamptz not null,
  primary key (participant, name)
);

-- The writer schemas of stored Avro bodies.
create table quadrille.schemas (
  reference text primary key,
  text text not null
);

-- One row for each saga and step or origin. It is both the state and the dedupe.
create table quadrille.states (
  saga_id text collate "C" not null,
  participant text collate "C" not null,
  handler text collate "C" not null,
  status text not null,
  flow_version integer not null,
  saga_start timestamptz not null,
  -- Set only on a running origin's row.
  deadline timestamptz,
  -- Null once the saga is finished, which leaves a tombstone.
  detail json,
  primary key (saga_id, participant, handler)
);
create index states_deadline on quadrille.states (deadline) where deadline is not null;
create index states_start on quadrille.states using brin (saga_start);

-- The dedupe of reactions. The event id is empty for one that runs once per saga.
create table quadrille.inbox (
  saga_id text collate "C" not null,
  participant text collate "C" not null,
  handler text collate "C" not null,
  event_id text collate "C" not null,
  saga_start timestamptz not null,
  primary key (saga_id, participant, handler, event_id)
);
create index inbox_start on quadrille.inbox using brin (saga_start);

create table quadrille.outbox (
  participant text collate "C" not null,
  event text collate "C" not null,
  id bigint generated always as identity (cache 1),
  key text not null,
  -- Null for a journal note, whose body is JSON and goes out unframed.
  schema text,
  body bytea not null,
  headers text not null,
  -- Later than the commit for a row that its writer means to publish from memory.
  due_at timestamptz not null,
  primary key (participant, event, id)
) with (
  -- Every row dies within moments, so vacuum by count and not by share of the table.
  autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000, autovacuum_vacuum_cost_delay = 0,
  vacuum_truncate = false
);

-- Work for later: retries, outside calls, timeouts, and dead letters.
create table quadrille.tasks (
  id text primary key,
  position bigint generated always as identity,
  saga_id text collate "C" not null,
  participant text collate "C" not null,
  handler text collate "C" not null,
  kind text not null,
  -- Tasks of one saga, handler and lane run in order of position. The lane is the event's topic.
  lane text,
  -- pending, queued (behind another in its lane), dead or discarded.
  status text not null,
  due_at timestamptz not null,
  -- Raised by each claim, so that an instance whose lease ran out can tell.
  claim integer not null default 0,
  attempts integer not null default 0,
  -- Tries that spent no attempt.
  deferrals integer not null default 0,
  -- Set while an outside call may have taken effect.
  call_expires_at timestamptz,
  -- A person has asked for that call to be made again.
  call_again boolean not null default false,
  dead_letter_id text unique,
  cause json,
  event_id text collate "C",
  envelope json,
  -- The record exactly as it came: its position and its headers in base64, its key and its value.
  record json,
  key bytea,
  value bytea,
  created_at timestamptz not null default quadrille.now()
) with (autovacuum_vacuum_scale_factor = 0.02);
create index tasks_saga on quadrille.tasks (saga_id, participant, handler) where status <> 'queued';
create index tasks_queued on quadrille.tasks (saga_id, participant, handler, lane, position) where status = 'queued';
create unique index tasks_event on quadrille.tasks (saga_id, participant, handler, event_id) where kind = 'event';
create index tasks_due on quadrille.tasks (participant, handler, due_at) where status = 'pending';

-- A row for each process that has started and not stopped cleanly.
create table quadrille.runs (
  id text primary key,
  participant text not null,
  started_at timestamptz not null default quadrille.now()
);

-- Work that was in hand in such a process. A row that outlives its process counts one crash.
create table quadrille.suspects (
  participant text not null,
  job text not null,
  run_id text not null,
  runs integer not null default 1,
  marked_at timestamptz not null default quadrille.now(),
  primary key (participant, job)
);
