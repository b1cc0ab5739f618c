-- Each handler's pending tasks stand in four queues, so that a long one does not hold up the others.
create index tasks_queue on quadrille.tasks (
  participant,
  handler,
  (case when cause is null then 'first' when deferrals > 0 then 'deferred' when attempts > 0 then 'retry' else 'redriven' end),
  due_at
) where status = 'pending';
