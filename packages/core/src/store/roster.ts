import type { Queryable } from '../database/session.ts';
import type { Definition } from '../declare/definition.ts';
import { QuadrilleError } from '../errors.ts';
import { modelOf } from '../kinds/kinds.ts';
import { changesOf, latestVersionOf } from '../kinds/versions.ts';
import { type Key, millisecondsOf } from './states.ts';

/** No instance routes an event by a roster older than this. */
export const ROSTER_MAX_AGE_MS = 2000;
/** The cause of work that waits for a release that has its handler. */
export const HANDLER_MISSING = 'handler-missing';

/** The cause of an event that waits for a release that has changed its handler. */
export const LATER_RELEASE = 'later-release';

export interface RosterEntry {
  readonly name: string;
  readonly events: readonly string[];
  readonly flowVersion: number;
  /** Sagas begun before this are not for a handler that says `from: 'now'`. */
  readonly startsAt: number;
  /** Milliseconds until then. */
  readonly startsIn: number;
  /** Only a later release has it. That release is rolling out, or was rolled back and is expected to return. */
  readonly isLater: boolean;
  /** For each event of a handler in a flow, all the handlers of its release that listen to it. */
  readonly listeners: Readonly<Record<string, readonly string[]>>;
}

// About the row `h`, with the participant as `$1` and this release's handlers as `$2`. They have all run
// here before, and `h` first started after every one. Any other release that lacks it has dropped it.
const IS_LATER = `coalesce(h.leaving is false and h.name <> all($2::text[]) and h.starts_at > (
  select max(starts_at) from quadrille.handlers own where own.participant = $1 and own.name = any($2::text[])
  having count(*) = cardinality($2::text[])
), false)`;

// A handler that joins a running participant starts once every older instance must have seen it.
// A release leaves in place what another has said of flow versions that it does not know.
const ENROL = `
  with named as (insert into quadrille.participants values ($1) on conflict do nothing)
  insert into quadrille.handlers as old (participant, name, events, leaving, flow_version, changes, listeners, starts_at, seen_at)
  select $1, name, events, leaving, version, changes, listeners,
    date_trunc('milliseconds', quadrille.now()) + case when exists (select from quadrille.handlers where participant = $1)
      then interval '${ROSTER_MAX_AGE_MS} ms' else interval '0' end,
    quadrille.now()
  from json_to_recordset($2) as h (name text, events text[], leaving boolean, version int, changes int[], listeners json)
  order by name
  on conflict (participant, name) do update
  set seen_at = excluded.seen_at, leaving = excluded.leaving, listeners = excluded.listeners,
    flow_version = greatest(old.flow_version, excluded.flow_version),
    changes = case when excluded.flow_version < old.flow_version then old.changes else excluded.changes end,
    events = case when excluded.flow_version < old.flow_version
      then array(select distinct unnest(old.events || excluded.events) order by 1) else excluded.events end`;

/** Says that an instance with these handlers is alive. */
export async function enrol(database: Queryable, { name, handlers }: Definition): Promise<void> {
  const models = [...handlers.values()].map(({ declaration }) => modelOf(declaration));
  const listenersOf = (event: string): [string, string[]] => [
    event,
    models.filter(({ consumes }) => consumes.includes(event)).map((each) => each.name),
  ];
  const rows = models.map((model) => ({
    name: model.name,
    events: model.consumes,
    leaving: model.retired === true || model.until !== undefined,
    version: latestVersionOf(model),
    // The first is the version from which it takes part.
    changes: [...new Set([model.since ?? 0, ...changesOf(model)])],
    listeners: Object.fromEntries(model.flow ? model.consumes.map(listenersOf) : []),
  }));
  await database.query(ENROL, [name, JSON.stringify(rows)]);
}

/** The handlers that some instance has had in the last five minutes, and those of a later release. */
export async function readRoster(
  database: Queryable,
  { name, handlers }: Definition,
): Promise<RosterEntry[]> {
  const rows = await database.query<Omit<RosterEntry, 'listeners'> & { listeners: string | null }>(
    `select name, events, flow_version as "flowVersion", listeners::text, ${IS_LATER} as "isLater",
       round(${millisecondsOf('starts_at')}) as "startsAt", ${millisecondsOf('starts_at - quadrille.now()')} as "startsIn"
     from quadrille.handlers h
     where participant = $1 and (seen_at > quadrille.now() - interval '5 minutes' or ${IS_LATER})`,
    [name, [...handlers.keys()]],
  );
  return rows.map((row) => ({
    ...row,
    listeners: JSON.parse(row.listeners ?? '{}') as RosterEntry['listeners'],
  }));
}

/** Keeps the handlers of a later release from being pruned as gone. Returns their names. */
export async function expectLater(database: Queryable, { name, handlers }: Definition): Promise<string[]> {
  const rows = await database.query<{ name: string }>(
    `update quadrille.handlers set seen_at = quadrille.now() where participant = $1 and name = any(array(
       select name from quadrille.handlers h where participant = $1 and ${IS_LATER} order by name for update
     )) returning name`,
    [name, [...handlers.keys()]],
  );
  return rows.map((row) => row.name);
}

/** The flow versions at which the latest release changes this step. */
export async function readChanges(
  database: Queryable,
  participant: string,
  handler: string,
): Promise<number[]> {
  const rows = await database.query<{ version: number }>(
    'select unnest(changes) as version from quadrille.handlers where participant = $1 and name = $2',
    [participant, handler],
  );
  return rows.map(({ version }) => version);
}

/** Keys with work of these handlers that has been due for this long, and has yet to be reported. Sagas from before a step's `since` do not wait for it. */
export function readUnclaimed(
  database: Queryable,
  participant: string,
  handlers: readonly string[],
  overdueMs: number,
): Promise<Key[]> {
  return database.query(
    `select distinct coalesce(left(saga_id, -1 - length(ask)), saga_id) as "sagaId", handler, ask from quadrille.tasks t
     where participant = $1 and handler = any($2) and (status = 'pending' or status = 'reserved' and kind = 'answer')
       and due_at < quadrille.now() - $3::float8 * interval '1 ms' and cause->>'kind' is distinct from '${HANDLER_MISSING}'
       and not exists (select from quadrille.handlers h
         where h.participant = $1 and h.name = t.handler and h.changes[1] > (t.envelope->>'flowVersion')::numeric)
     limit 200`,
    [participant, handlers, overdueMs],
  );
}

/** Refuses to start a release that has dropped a handler with sagas still in its hands. A rollback drops none. */
export async function requireDeclared(database: Queryable, { name, handlers }: Definition): Promise<void> {
  const dropped = await database.query<{ name: string }>(
    `select name from quadrille.handlers h where participant = $1 and name <> all($2::text[]) and not ${IS_LATER}`,
    [name, [...handlers.keys()]],
  );
  if (dropped.length === 0) return;
  const stranded = await database.query<{ handler: string; sagas: number }>(
    `select handler, count(*)::int as sagas from (
       select handler, saga_id from quadrille.states
       where participant = $1 and handler = any($2) and status in ('running', 'waiting', 'calling', 'done', 'reversing')
       union select handler, saga_id from quadrille.tasks
       where participant = $1 and handler = any($2)
         and (status = 'pending' and cause->>'kind' = '${HANDLER_MISSING}' or status = 'reserved' and kind = 'answer')
     ) as unfinished group by handler order by handler`,
    [name, dropped.map((row) => row.name)],
  );
  if (stranded.length === 0) return;
  const list = stranded.map(({ handler, sagas }) => `"${handler}" (${sagas})`).join(', ');
  throw new QuadrilleError(
    'UNDECLARED_STEP',
    `Participant "${name}" has unfinished sagas in steps that it no longer declares: ${list}. If one was renamed, give it that name as "storedAs". Otherwise declare it again, with "until" or "retired: true", until they finish.`,
  );
}
