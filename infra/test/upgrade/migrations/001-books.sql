-- What each handler did. A line counts only if its transaction committed.
create table books (
  id int generated always as identity primary key,
  saga_id text not null,
  line text not null
);
