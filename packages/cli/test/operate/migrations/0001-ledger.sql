create table ledger (id text primary key, amount integer not null);
