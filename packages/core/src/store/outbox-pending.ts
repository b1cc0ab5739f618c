import type { Queryable } from '../database/session.ts';
import type { OutboxRow } from './outbox.ts';

const BATCH_ROWS = 1000;
const BATCH_BYTES = 8 * 1024 * 1024;

export interface PendingEvent {
  readonly event: string;
  /** The headers of its oldest row. */
  readonly headers: string;
  /** False while its writers still mean to publish every row from memory. */
  readonly due: boolean;
}

// Hops from one event to the next along the index, so it stays quick under any backlog.
const PENDING_EVENTS = `
  with recursive pending as (
    (select event, headers from quadrille.outbox where participant = $1 order by event, id limit 1)
    union all
    select next.* from pending, lateral (
      select event, headers from quadrille.outbox
      where participant = $1 and event > pending.event order by event, id limit 1
    ) as next
  ) select *, exists (
    select from quadrille.outbox where participant = $1 and event = pending.event and due_at <= quadrille.now()
  ) as due from pending`;

export function pendingEvents(database: Queryable, participant: string): Promise<PendingEvent[]> {
  return database.query(PENDING_EVENTS, [participant]);
}

// Never `id > cursor`, since ids commit out of order; never `skip locked`, which would reorder a key.
const TAKE = `
  select id::text, event, key, schema, body, headers from (
    select *, sum(length(body)) over (order by id) - length(body) as bytes_before from (
      select * from quadrille.outbox
      where participant = $1 and event = $2 and due_at <= quadrille.now() order by id limit ${BATCH_ROWS}
    ) as due
  ) as sized where bytes_before < ${BATCH_BYTES} order by sized.id`;

/** An event's oldest rows; or undefined while another instance is relaying it. The turn lasts until commit. */
export async function takePending(
  session: Queryable,
  participant: string,
  event: string,
): Promise<OutboxRow[] | undefined> {
  const turn = await session.query(
    `select 1 where pg_try_advisory_xact_lock(hashtextextended('relay ' || $1 || ' ' || $2, 0))`,
    [participant, event],
  );
  if (turn.length === 0) return undefined;
  const rows = await session.query<Omit<OutboxRow, 'headers'> & { headers: string }>(TAKE, [
    participant,
    event,
  ]);
  return rows.map((row) => ({
    ...row,
    headers: JSON.parse(row.headers) as Record<string, string>,
    solitary: false,
  }));
}

// A range and a hashed look-up. With `id = any(…)`, a plan made for an empty outbox compares every row with every id.
const REMOVE = `
  delete from quadrille.outbox where participant = $1 and event = $2
    and id between (select min(id) from unnest($3::bigint[]) as id) and (select max(id) from unnest($3::bigint[]) as id)
    and (id in (select unnest($3::bigint[]))) is true`;

export async function removePublished(
  database: Queryable,
  participant: string,
  event: string,
  ids: readonly string[],
): Promise<void> {
  await database.query(REMOVE, [participant, event, `{${ids.join(',')}}`]);
}
