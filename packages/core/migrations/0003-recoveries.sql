-- Differs in a copy of this database. A dump gives the table a new file, a template copy has another
-- database's OID, and a failover or a restore to a point in time begins a timeline.
create function quadrille.fingerprint() returns text language plpgsql as $$
declare
  cluster text;
  timeline text;
begin
  -- A managed service may withhold either of these. The other parts still count.
  begin
    cluster := (pg_control_system()).system_identifier;
  exception when insufficient_privilege or feature_not_supported or undefined_function then null;
  end;
  begin
    timeline := left(pg_walfile_name('0/1'), 8);
  exception when insufficient_privilege or feature_not_supported or undefined_function or object_not_in_prerequisite_state then null;
  end;
  return format('%s/%s/%s/%s', cluster, timeline,
    (select oid from pg_database where datname = current_database()), pg_relation_filenode('quadrille.recoveries'));
end $$;

-- How far each participant has compared its origins' rows with the topics. One with no row has an empty database.
create table quadrille.recoveries (
  participant text primary key,
  -- Of the database in which this row was written. Null when a person has asked for a recovery.
  fingerprint text,
  -- Set while a recovery is under way, in which the origins end no saga.
  began_at timestamptz,
  reason text,
  -- Endings taken from the topics: for sagas that were running here, and for sagas that had no row.
  adopted bigint not null default 0,
  forgotten bigint not null default 0,
  -- By "topic/partition". Every record before its offset is accounted for in this database.
  offsets jsonb not null default '{}',
  -- When the last whole comparison began.
  read_at timestamptz,
  -- A saga that began before this may have had an ending that retention removed.
  blind_before timestamptz
);

-- An upgrade is no restore.
insert into quadrille.recoveries (participant, fingerprint) select name, quadrille.fingerprint() from quadrille.participants;

-- For the runbook: says that this database was restored.
create function quadrille.begin_recovery() returns void language sql as 'update quadrille.recoveries set fingerprint = null';
