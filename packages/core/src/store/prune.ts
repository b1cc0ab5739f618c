import type { Queryable } from '../database/session.ts';

const BATCH = 5000;

const FORGETTABLE: Record<string, string> = {
  states: `saga_start < $2::timestamptz and status in ('refused', 'blocked', 'undone', 'confirmed', 'completed', 'cancelled')
    and not exists (
      select from quadrille.tasks t
      where (t.saga_id, t.participant, t.handler) = (old.saga_id, old.participant, old.handler)
        and t.status in ('pending', 'dead')
    )`,
  inbox: 'saga_start < $2::timestamptz',
  tasks: `created_at < $2::timestamptz and status = 'discarded'`,
};

/** Forgets one batch of finished sagas that began more than `ageMs` ago. True if there may be more. */
export async function prune(database: Queryable, participant: string, ageMs: number): Promise<boolean> {
  // The horizon commits first, so whoever finds a row missing also finds out why.
  const [moved] = await database.query<{ horizon: string }>(
    `update quadrille.participants
     set pruned_before = greatest(pruned_before, quadrille.now() - $2::float8 * interval '1 ms')
     where name = $1 returning pruned_before::text as horizon`,
    [participant, ageMs],
  );
  let more = false;
  for (const [table, forgettable] of Object.entries(FORGETTABLE)) {
    const [removed] = await database.query<{ count: number }>(
      `with removed as (
         delete from quadrille.${table} where ctid = any(array(
           select ctid from quadrille.${table} old where participant = $1 and ${forgettable} limit ${BATCH}
         )) returning 1
       ) select count(*)::int from removed`,
      [participant, moved?.horizon],
    );
    more ||= removed?.count === BATCH;
  }
  return more;
}
