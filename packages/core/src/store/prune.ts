import type { Queryable } from '../database/session.ts';
import type { Definition } from '../declare/definition.ts';
import type { Key } from './states.ts';

const BATCH = 5000;

// Each condition is about the row `old`, with the participant as `$1` and the horizon as `$2`.
const SAME_KEY = '(t.saga_id, t.participant, t.handler) = (old.saga_id, old.participant, old.handler)';

/** No instance has had the row's handler since the horizon. A live one says so every minute. */
const HANDLER_IS_GONE = `old.handler = any(array(
  select name from quadrille.handlers
  where participant = $1 and seen_at < least($2::timestamptz, quadrille.now() - interval '5 minutes')
))`;

const FINISHED = `status in ('refused', 'blocked', 'undone', 'confirmed', 'completed', 'cancelled')`;
/** Its saga completed without it: the step is retired, its trigger never came, or its call was discarded. */
const PASSED_BY = `status in ('idle', 'calling') and detail->>'owed' = 'confirm'`;
/** A person discarded the undo or confirm that would have finished it. `$3` lists each handler's endings. */
const GIVEN_UP = `status in ('done', 'reversing') and exists (
  select from quadrille.tasks t where ${SAME_KEY} and t.status = 'discarded'
    and (t.kind in ('resume', 'reverse') or t.handler || ' ' || (t.envelope->>'type') = any($3))
)`;

const FORGETTABLE_STATE = `saga_start < $2::timestamptz
  and (${FINISHED} or ${PASSED_BY} or ${GIVEN_UP} or status = 'idle' and ${HANDLER_IS_GONE})
  and not exists (select from quadrille.tasks t where ${SAME_KEY} and (t.status in ('pending', 'dead') or t.status = 'reserved' and t.kind = 'answer'))`;

const FORGETTABLE: Record<string, string> = {
  inbox: 'saga_start < $2::timestamptz',
  // The second kind is an event that was handed on to a handler during the deploy that removed it.
  // A reminder outlives its wait where release 0.1 ended that.
  tasks: `created_at < $2::timestamptz and (
    (status = 'discarded' or status = 'reserved' and kind = 'remind') and not exists (select from quadrille.states t where ${SAME_KEY})
    or status in ('pending', 'queued') and kind = 'event' and cause is null and ${HANDLER_IS_GONE}
  )`,
  // They go when their saga ends, unless a person discarded the handling of an adopted ending.
  plan_parts: `$2::timestamptz is not null and not exists (select from quadrille.states t where ${SAME_KEY})`,
  suspects: `marked_at < least($2::timestamptz, quadrille.now() - interval '1 day')`,
};

/**
 * The horizon commits before any row goes, so whoever finds a row missing also finds out why.
 * It waits for a recovery, which would take a forgotten saga from before it for one that had ended.
 */
export async function moveHorizon(database: Queryable, participant: string, ageMs: number): Promise<string> {
  const [moved] = await database.query<{ horizon: string }>(
    `update quadrille.participants
     set pruned_before = greatest(pruned_before, quadrille.now() - $2::float8 * interval '1 ms')
     where name = $1 and not exists (
       select from quadrille.recoveries
       where participant = $1 and (began_at is not null or fingerprint is distinct from quadrille.fingerprint())
     ) returning pruned_before::text as horizon`,
    [participant, ageMs],
  );
  return moved?.horizon ?? '-infinity';
}

/** Forgets one batch of what is from before the horizon and will never be needed. True if there may be more. */
export async function prune(
  database: Queryable,
  { name, handlers }: Definition,
  horizon: string,
): Promise<boolean> {
  const remove = async (table: string, forgettable: string, ...more: unknown[]): Promise<boolean> => {
    const [removed] = await database.query<{ count: number }>(
      `with removed as (
         delete from quadrille.${table} where ctid = any(array(
           select ctid from quadrille.${table} old where participant = $1 and ${forgettable} limit ${BATCH}
         )) returning 1
       ) select count(*)::int from removed`,
      [name, horizon, ...more],
    );
    return removed?.count === BATCH;
  };
  const endings = [...handlers.values()].flatMap(({ declaration }) =>
    'flow' in declaration
      ? [declaration.flow.completes, declaration.flow.cancels].map((event) => `${declaration.name} ${event}`)
      : [],
  );
  let more = await remove('states', FORGETTABLE_STATE, endings);
  for (const [table, forgettable] of Object.entries(FORGETTABLE))
    more = (await remove(table, forgettable)) || more;
  return more;
}

/** Keys with begun work that no instance will ever claim. */
export function readOrphans(database: Queryable, participant: string, horizon: string): Promise<Key[]> {
  return database.query(
    `select distinct coalesce(left(saga_id, -1 - length(ask)), saga_id) as "sagaId", handler, ask from quadrille.tasks old
     where participant = $1 and (status = 'pending' or status = 'reserved' and kind = 'answer') and (kind <> 'event' or cause is not null) and ${HANDLER_IS_GONE}
     limit 100`,
    [participant, horizon],
  );
}
