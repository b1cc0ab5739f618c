create table marks (id serial primary key, saga_id text not null, what text not null);
