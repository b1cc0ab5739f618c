-- For compose.yaml. Each service makes its own tables when it starts.
create database orders;
create database inventory;
create database payment;
create database points;
create database gateway;
create database console;
