create table marks (id serial primary key, saga_id text not null, step text not null, what text not null);
