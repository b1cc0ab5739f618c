-- New columns are nullable or have defaults, since an older console that shares the database fills in none of them.

alter table console.repairs
  drop column refused,
  -- Its id on the commands topic. Null for an older console's repair, until this one has adopted it.
  add column key text collate "C" unique,
  -- It is known only from the topic: the CLI sends it, or a console with another database.
  add column elsewhere boolean not null default false,
  add column last_sent_at timestamptz,
  -- Why its last commands could not be sent.
  add column problem text,
  add column stopped_by text,
  add column stopped_at timestamptz,
  -- The topic has yet to be told that it was stopped.
  add column owes_stop boolean not null default false;
create index on console.repairs (requested_at, id);

-- One row for each dead letter of each repair.
create table console.repair_letters (
  repair_id int not null references console.repairs on delete cascade,
  letter_id text collate "C" not null,
  outcome text not null default 'unknown',
  sent_at timestamptz,
  -- Its command's offset, once that has been read back.
  position bigint,
  stopped boolean not null default false,
  -- When the dead letter was made: the oldest is sent first.
  died_at timestamptz,
  primary key (repair_id, letter_id)
);
create index on console.repair_letters (letter_id);
create index on console.repair_letters (repair_id, outcome, letter_id);
create index on console.repair_letters (repair_id, (outcome = 'unsent'), died_at) where sent_at is null and not stopped;

alter table console.dead_letters
  -- What the journal says became of it.
  add column fate json,
  -- Set when it is what a redrive of an earlier one led to.
  add column failed_again json;
create index on console.dead_letters (task_id) where fate ->> 'end' is null;
create index on console.dead_letters (saga_id) where fate ->> 'end' is null;

-- Postgres 12 has no gen_random_uuid().
create function console.new_id() returns uuid language sql volatile as $$
  select left(encode(sha256(convert_to(random()::text || random() || clock_timestamp(), 'utf8')), 'hex'), 32)::uuid
$$;

-- The dead letters that a person was shown and asked to confirm.
create table console.selections (
  id uuid primary key default console.new_id(),
  made_at timestamptz not null default now(),
  letter_ids text[] not null
);

-- Causes now keep codes such as HTTP 503. An announcement that differs from the topic's has them grouped again.
update console.announcements set body = (body::text || ' ')::json;
