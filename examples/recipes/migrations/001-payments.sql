create table payments (
  id text primary key,
  invoice_id text not null,
  must_be_returned boolean not null default false
);
