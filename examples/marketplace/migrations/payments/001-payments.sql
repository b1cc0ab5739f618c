-- What the reviewers have still to do.
create table review_queue (order_id text primary key, score int not null, since timestamptz not null default now());

create table payouts (
  order_id text,
  seller_id text,
  cents bigint not null,
  at timestamptz not null default clock_timestamp(),
  primary key (order_id, seller_id)
);
