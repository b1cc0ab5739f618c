create table seats (seat text primary key, ticket_id text);

insert into seats (seat) values ('A1'), ('A2');
