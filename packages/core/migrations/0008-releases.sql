-- What an older release must know of a newer one's handlers, in a rolling deploy and after a rollback.
alter table quadrille.handlers
  -- It was last declared with "retired" or "until", so a release without it has removed it on purpose.
  -- Null if the release that declared it last does not say.
  add column leaving boolean,
  -- The highest flow version that any release has declared it for.
  add column flow_version integer not null default 0,
  -- The flow versions at which that release changes whether a step runs, or what it waits for.
  add column changes integer[] not null default '{}',
  -- For each event of a handler in a flow, all the handlers of its release that listen to it.
  add column listeners json;
