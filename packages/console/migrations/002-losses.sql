-- The journal's notes of records and offsets that Kafka lost.
create table console.losses (
  id text collate "C" primary key,
  participant text not null,
  topic text not null,
  type text not null,
  time timestamptz not null,
  -- How many were removed unread. It is 0 for a lost offset.
  records float8 not null
);
