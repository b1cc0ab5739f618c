-- What is left of a deleted saga, so that a late or replayed event is not taken for a new one.
create table console.deleted (
  id text collate "C" primary key,
  -- The time of its last record, in milliseconds since the epoch.
  until float8 not null
);

-- At most one row. It outlasts the setting, since what was deleted stays so.
create table console.retention (
  only_row boolean primary key default true check (only_row),
  deleted_before timestamptz not null
);

-- An older console that shares the database knows nothing of deleted sagas, and would bring them back as running.
create function console.skip_deleted() returns trigger language plpgsql as $$
begin
  if exists (
    select from console.deleted where id = new.saga_id and case new.kind
      when 'event' then coalesce((new.body ->> 'sagaStart')::float8, 0) <= until
      else not exists (select from console.sagas where id = new.saga_id)
    end
  ) then
    return null;
  end if;
  return new;
end $$;

create trigger skip_deleted before insert on console.records for each row
  when (current_setting('console.heeds_deleted', true) is distinct from 'on')
  execute function console.skip_deleted();
