import type { Queryable, Session } from '../database/session.ts';
import type { Frame } from '../kinds/plan/state.ts';
import { millisecondsOf } from './states.ts';

/** By flow version, a digest of the plan that its sagas began with. */
export async function readShapes(
  database: Queryable,
  participant: string,
  handler: string,
): Promise<Map<number, string>> {
  const rows = await database.query<{ version: number; shape: string }>(
    'select version, shape from quadrille.plans where participant = $1 and handler = $2',
    [participant, handler],
  );
  return new Map(rows.map(({ version, shape }) => [version, shape]));
}

/** Replaces those up to the latest of these. A later one is that of a release which was rolled back. */
export async function writeShapes(
  database: Queryable,
  participant: string,
  handler: string,
  shapes: ReadonlyMap<number, string>,
): Promise<void> {
  await database.query(
    `with dropped as (
       delete from quadrille.plans where participant = $1 and handler = $2 and version <> all($3::int[]) and version < any($3::int[])
     ) insert into quadrille.plans (participant, handler, version, shape)
     select $1, $2, * from unnest($3::int[], $4::text[]) order by 3
     on conflict (participant, handler, version) do update set shape = excluded.shape`,
    [participant, handler, [...shapes.keys()], [...shapes.values()]],
  );
}

export function countRunning(
  database: Queryable,
  participant: string,
  handler: string,
): Promise<{ version: number; sagas: number }[]> {
  return database.query(
    `select flow_version as version, count(*)::int as sagas from quadrille.states
     where participant = $1 and handler = $2 and status = 'running' group by 1 order by 1`,
    [participant, handler],
  );
}

/** The named frames of many sagas, by saga and then by name. */
export async function readFrames(
  database: Queryable,
  participant: string,
  handler: string,
  wanted: readonly { sagaId: string; name: string }[],
): Promise<Map<string, Map<string, Frame>>> {
  const frames = new Map<string, Map<string, Frame>>();
  if (wanted.length === 0) return frames;
  const rows = await database.query<{ saga_id: string; name: string; value: string }>(
    `select p.saga_id, p.name, value::text from unnest($3::text[], $4::text[]) as w (saga_id, name)
     join quadrille.plan_parts p on (p.saga_id, participant, handler, p.name) = (w.saga_id, $1, $2, w.name)`,
    [participant, handler, wanted.map(({ sagaId }) => sagaId), wanted.map(({ name }) => name)],
  );
  for (const { saga_id: sagaId, name, value } of rows)
    frames.set(
      sagaId,
      (frames.get(sagaId) ?? new Map<string, Frame>()).set(name, JSON.parse(value) as Frame),
    );
  return frames;
}

/** Sagas whose adopted completion is yet to be handled, and running ones that are cancelled with `cause`. */
export function readLackingData(
  database: Queryable,
  participant: string,
  handler: string,
  completes: string,
  cause: string,
): Promise<{ sagaId: string; sagaStart: number }[]> {
  return database.query(
    `select saga_id as "sagaId", floor(${millisecondsOf('saga_start')}) as "sagaStart" from quadrille.states
     where participant = $1 and handler = $2 and (
       status = 'running' and detail->'cancellation'->>'cause' = $4 or saga_id in (
         select saga_id from quadrille.tasks
         where participant = $1 and handler = $2 and kind = 'resume' and status = 'pending' and envelope->>'type' = $3
       ))`,
    [participant, handler, completes, cause],
  );
}

/** Gives each running saga of these versions a task that no event has caused. */
export function resumeRunning<Tx>(
  session: Session<Tx>,
  participant: string,
  handler: string,
  versions: readonly number[],
): void {
  // Postgres 12 has no gen_random_uuid().
  const id = `left(encode(sha256(convert_to(saga_id || random() || clock_timestamp(), 'utf8')), 'hex'), 32)::uuid`;
  session.queue(
    `insert into quadrille.tasks (id, saga_id, participant, handler, kind, status, due_at)
     select ${id}, saga_id, participant, handler, 'resume', 'pending', quadrille.now()
     from quadrille.states where participant = $1 and handler = $2 and status = 'running' and flow_version = any($3)`,
    [participant, handler, versions],
  );
}
