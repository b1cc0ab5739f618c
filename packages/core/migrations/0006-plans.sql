-- What a running plan knows besides its row in states: answers, items, branches and timeouts. They
-- are apart so that one answer reads and writes only its own branch, and they go when the saga ends.
create table quadrille.plan_parts (
  saga_id text collate "C" not null,
  participant text collate "C" not null,
  handler text collate "C" not null,
  name text collate "C" not null,
  value json not null,
  primary key (saga_id, participant, handler, name)
) with (autovacuum_vacuum_scale_factor = 0.02);

-- A digest of each version's plan, so that a release cannot change one under its sagas.
create table quadrille.plans (
  participant text not null,
  handler text not null,
  version integer not null,
  shape text not null,
  primary key (participant, handler, version)
);

-- Set for a step that serves a plan's command. Its saga_id, here and in states, is then followed by '#' and this.
alter table quadrille.tasks add column ask text;
