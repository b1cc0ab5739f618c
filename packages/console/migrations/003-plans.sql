-- Nullable, since an older console that shares the database fills in none of them.
alter table console.sagas add column phase text;
alter table console.holdups
  add column work text,
  -- The first few of the asks that are held up alike, and how many there are.
  add column asks json,
  add column ask_count int;

-- Discards that their participant refused.
alter table console.repairs add column refused int not null default 0;
