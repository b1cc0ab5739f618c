-- What an outside call answered, kept while the handler that must record it fails.
alter table quadrille.tasks add column verdict json;
