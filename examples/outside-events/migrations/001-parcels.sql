create table parcels (tracking_number text primary key, saga_id text not null);
