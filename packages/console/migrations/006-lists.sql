-- Lists by when sagas ended. A saga enters these only at its end, so they cost the tracker little.
create index sagas_by_end on console.sagas (ended_at, id) where ended_at is not null;
create index sagas_by_status_and_end on console.sagas (status, ended_at, id) include (flow) where ended_at is not null;

-- For a search in any case. An id in lower case is found by the primary key, and needs no entry here.
create index sagas_with_capitals on console.sagas (lower(id)) where id <> lower(id);
