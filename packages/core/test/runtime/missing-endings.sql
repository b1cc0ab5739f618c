select distinct saga_id from quadrille.states
where status in ('done', 'waiting', 'calling') and saga_start < now() - interval '1 hour'; -- the flow's deadline
