import type { Queryable } from '../database/session.ts';
import type { Place } from '../transport/transport.ts';
import { millisecondsOf } from './states.ts';

/** Every record before `next` that had been written by `readAt` has been dealt with. */
export interface Position extends Place {
  readonly next: number;
  readonly readAt: number;
}

export interface Advance extends Place {
  readonly next: number;
  /** The consumer group has this offset. Otherwise it is where a first read begins. */
  readonly committed: boolean;
}

export interface LastLoss {
  readonly topic: string;
  /** Seconds since the epoch, or 0 for never. */
  readonly records: number;
  readonly offsets: number;
}

const ONE = 'participant = $1 and topic = $2 and partition = $3';

// A position never moves back here, so reading a log again leaves it where the first read ended.
const ADVANCE = `
  insert into quadrille.positions as old (participant, topic, partition, next, read_at, committed)
  select $1, topic, partition, next, quadrille.now(), committed
  from json_to_recordset($2) as p (topic text, partition int, next bigint, committed boolean) order by topic, partition
  on conflict (participant, topic, partition) do update
  set committed = true, next = greatest(old.next, excluded.next),
      read_at = case when excluded.next > old.next then excluded.read_at else old.read_at end
  where excluded.committed and (excluded.next > old.next or not old.committed)`;

export async function advance(
  database: Queryable,
  participant: string,
  advances: readonly Advance[],
): Promise<void> {
  await database.query(ADVANCE, [participant, JSON.stringify(advances)]);
}

export function readPositions(database: Queryable, participant: string): Promise<Position[]> {
  return database.query(
    `select topic, partition, next::float8, ${millisecondsOf('read_at')} as "readAt"
     from quadrille.positions where participant = $1`,
    [participant],
  );
}

/** True if the group should have had an offset, and nobody has said so yet. A log that was replaced may now end sooner. */
export async function markOffsetLost(
  database: Queryable,
  participant: string,
  { topic, partition, end }: Place & { readonly end: number },
): Promise<boolean> {
  const marked = await database.query(
    `update quadrille.positions set committed = false, offsets_lost_at = quadrille.now(), next = least(next, $4)
     where ${ONE} and committed returning 1`,
    [participant, topic, partition, end],
  );
  return marked.length > 0;
}

/** Of the offsets from `from` up to `to`, returns the first that was never read, unless that loss is known. */
export async function markRecordsLost(
  database: Queryable,
  participant: string,
  { topic, partition }: Place,
  from: number,
  to: number,
): Promise<number | undefined> {
  const [marked] = await database.query<{ from: number }>(
    `update quadrille.positions set records_lost_at = quadrille.now(), lost_from = greatest(next, $4), lost_to = $5
     where ${ONE} and next < $5 and (lost_from <= greatest(next, $4) and lost_to = $5) is not true
     returning lost_from::float8 as "from"`,
    [participant, topic, partition, from, to],
  );
  return marked?.from;
}

export function readLastLosses(database: Queryable, participant: string): Promise<LastLoss[]> {
  const secondsOf = (column: string): string => `coalesce(date_part('epoch', max(${column})), 0)`;
  return database.query(
    `select topic, ${secondsOf('records_lost_at')} as records, ${secondsOf('offsets_lost_at')} as offsets
     from quadrille.positions where participant = $1 group by topic`,
    [participant],
  );
}
