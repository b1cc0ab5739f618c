import type { Queryable } from '../database/session.ts';
import { Unavailable } from '../errors.ts';
import { timestampOf } from '../store/states.ts';

/** `behind` is a database that looks the same as before, and lacks an ending that it published. */
export type RecoveryReason = 'empty' | 'replaced' | 'requested' | 'behind';

/** A participant's row of `quadrille.recoveries`, as it was when a comparison with the topics began. */
export interface Mark {
  readonly participant: string;
  readonly fingerprint: string;
  /** Both are null unless a recovery is under way. Times are Postgres's own text, which loses no digit. */
  readonly beganAt: string | null;
  readonly reason: RecoveryReason | null;
  readonly offsets: Readonly<Record<string, number>>;
  readonly takenAt: string;
}

export interface Tally {
  /** Sagas that were running in the database, and had ended on the topics. */
  readonly adopted: number;
  /** Sagas that had ended on the topics, and of which the database knew nothing. */
  readonly forgotten: number;
}

const READ = `
  select json_build_object(
    'participant', participant, 'fingerprint', fingerprint, 'beganAt', began_at, 'reason', reason,
    'offsets', offsets, 'takenAt', quadrille.now()
  )::text as mark
  from quadrille.recoveries where participant = $1 and fingerprint = quadrille.fingerprint()`;

const BEGIN = `
  insert into quadrille.recoveries as old (participant, fingerprint, began_at, reason)
  values ($1, quadrille.fingerprint(), quadrille.now(), 'empty')
  on conflict (participant) do update
  set fingerprint = excluded.fingerprint, began_at = excluded.began_at,
      reason = case when old.fingerprint is null then 'requested' else 'replaced' end
  where old.fingerprint is distinct from excluded.fingerprint`;

/** Begins a recovery first, if the database is empty or is not the one in which the mark was written. */
export async function takeMark(database: Queryable, participant: string): Promise<Mark> {
  for (;;) {
    const [row] = await database.query<{ mark: string }>(READ, [participant]);
    if (row) return JSON.parse(row.mark) as Mark;
    await database.query(BEGIN, [participant]);
  }
}

/** What was learnt about one database must never be written into the one that has taken its place. */
const SAME_DATABASE = 'participant = $1 and fingerprint = $2 and fingerprint = quadrille.fingerprint()';

export async function markBehind(database: Queryable, { participant, fingerprint }: Mark): Promise<void> {
  await database.query(
    `update quadrille.recoveries set began_at = quadrille.now(), reason = 'behind'
     where ${SAME_DATABASE} and began_at is null`,
    [participant, fingerprint],
  );
}

export async function addToTally(database: Queryable, participant: string, tally: Tally): Promise<void> {
  await database.query(
    `update quadrille.recoveries set adopted = adopted + $2, forgotten = forgotten + $3
     where participant = $1 and began_at is not null`,
    [participant, tally.adopted, tally.forgotten],
  );
}

const STORED = 'coalesce((offsets ->> $3::text)::bigint, 0)';
const ADVANCE = `
  update quadrille.recoveries
  set offsets = offsets || jsonb_build_object($3::text, case when $5::bigint < $4::bigint then $5 else greatest(${STORED}, $5) end)
  where ${SAME_DATABASE} and ${STORED} >= $4 returning 1`;

/**
 * Says that a partition's records from `from` up to `to` are accounted for, or with a `to` before
 * `from`, that its log has shrunk. Throws if the database has gone back meanwhile.
 */
export async function advanceMark(
  database: Queryable,
  { participant, fingerprint }: Mark,
  place: string,
  from: number,
  to: number,
): Promise<void> {
  const moved = await database.query(ADVANCE, [participant, fingerprint, place, from, to]);
  if (moved.length === 0)
    throw new Unavailable('The database changed while it was compared with the topics.');
}

/** Says that endings from before `time` are gone unread. With no time, all so far are. */
export async function markBlind(
  database: Queryable,
  { participant, fingerprint }: Mark,
  time: number | undefined,
): Promise<void> {
  await database.query(
    `update quadrille.recoveries set blind_before = greatest(blind_before, least(began_at, ${timestampOf('$3')}))
     where ${SAME_DATABASE} and began_at is not null`,
    [participant, fingerprint, time ?? null],
  );
}

const FINISH = `
  with old as (
    select adopted, forgotten from quadrille.recoveries
    where ${SAME_DATABASE} and began_at is not distinct from $3::timestamptz for update
  )
  update quadrille.recoveries
  set read_at = greatest(read_at, $4::timestamptz), began_at = null, reason = null, adopted = 0, forgotten = 0
  from old where participant = $1 returning old.adopted::float8, old.forgotten::float8`;

/** Records a whole comparison, and ends the mark's recovery. Undefined if one has begun or ended meanwhile. */
export async function finishMark(database: Queryable, mark: Mark): Promise<Tally | undefined> {
  const parameters = [mark.participant, mark.fingerprint, mark.beganAt, mark.takenAt];
  return (await database.query<Tally>(FINISH, parameters))[0];
}
