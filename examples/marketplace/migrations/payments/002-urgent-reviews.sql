alter table review_queue add column is_urgent boolean not null default false;
