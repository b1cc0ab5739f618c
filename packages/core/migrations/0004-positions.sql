-- How far each participant has read each partition. Kafka's offsets decide what is read next. These rows
-- outlast them, and so tell a loss from a first start, and a record that comes again from a new one.
create table quadrille.positions (
  participant text not null,
  topic text not null,
  partition integer not null,
  -- Every record before this offset that had been written by `read_at` has been dealt with.
  next bigint not null,
  read_at timestamptz not null,
  -- The consumer group should have an offset for the partition.
  committed boolean not null,
  offsets_lost_at timestamptz,
  records_lost_at timestamptz,
  -- The offsets of the last loss, so that the next instance to meet it does not report it again.
  lost_from bigint,
  lost_to bigint,
  primary key (participant, topic, partition)
);
