create table rows (saga_id text not null, what text not null);
