-- Of a reminder: when its wait began, and which of the wait's reminders it is.
alter table quadrille.tasks add column reminder json;

-- Release 0.1 claims every pending task, and drops those of a kind that it does not know. So reminders and
-- early answers are never stored as pending, but as reserved. This is a trigger because that release can redrive them.
create function quadrille.reserve_task() returns trigger language plpgsql as $$
begin
  new.status := 'reserved';
  return new;
end $$;

create trigger reserve before insert or update on quadrille.tasks for each row
  when (new.status = 'pending' and new.kind in ('remind', 'answer')) execute function quadrille.reserve_task();

-- The twins of tasks_due and tasks_queue.
create index tasks_reserved_due on quadrille.tasks (participant, handler, due_at) where status = 'reserved';
create index tasks_reserved_queue on quadrille.tasks (
  participant,
  handler,
  (case when cause is null then 'first' when deferrals > 0 then 'deferred' when attempts > 0 then 'retry' else 'redriven' end),
  due_at
) where status = 'reserved';

-- That release may also run or block a step whose answer came early, and knows nothing of the answer.
create function quadrille.wake_answer() returns trigger language plpgsql as $$
begin
  update quadrille.tasks set due_at = quadrille.now()
  where (saga_id, participant, handler) = (new.saga_id, new.participant, new.handler)
    and status = 'reserved' and kind = 'answer' and cause is null and due_at > quadrille.now();
  return null;
end $$;

create trigger wake_answer after insert or update on quadrille.states for each row
  when (new.status in ('waiting', 'blocked')) execute function quadrille.wake_answer();
