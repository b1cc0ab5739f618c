create table shelves (
  sku text primary key,
  quantity integer not null check (quantity >= 0)
);
insert into shelves values ('pen', 10);

create table moves (
  id bigint generated always as identity primary key,
  sku text not null references shelves,
  quantity integer not null
);
insert into moves (sku, quantity) values ('pen', 10);

create table receipts (saga_id text not null);
