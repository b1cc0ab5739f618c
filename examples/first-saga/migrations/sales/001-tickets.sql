create table tickets (id text primary key, status text not null default 'pending');
create table wallets (customer_id text primary key, cents bigint not null check (cents >= 0));

insert into wallets values ('customer-1', 5000);
