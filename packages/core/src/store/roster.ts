import type { Queryable } from '../database/session.ts';
import type { Definition } from '../declare/definition.ts';
import { QuadrilleError } from '../errors.ts';
import { modelOf } from '../kinds/kinds.ts';
import { millisecondsOf } from './states.ts';

/** No instance routes an event by a roster older than this. */
export const ROSTER_MAX_AGE_MS = 2000;

export interface RosterEntry {
  readonly name: string;
  readonly events: readonly string[];
  /** Sagas begun before this are not for a handler that says `from: 'now'`. */
  readonly startsAt: number;
  /** Milliseconds until then. */
  readonly startsIn: number;
}

// A handler that joins a running participant starts once every older instance must have seen it.
const ENROL = `
  with named as (insert into quadrille.participants values ($1) on conflict do nothing)
  insert into quadrille.handlers (participant, name, events, starts_at, seen_at)
  select $1, name, events,
    date_trunc('milliseconds', quadrille.now()) + case when exists (select from quadrille.handlers where participant = $1)
      then interval '${ROSTER_MAX_AGE_MS} ms' else interval '0' end,
    quadrille.now()
  from json_to_recordset($2) as h (name text, events text[]) order by name
  on conflict (participant, name) do update set seen_at = excluded.seen_at, events = excluded.events`;

/** Says that an instance with these handlers is alive. */
export async function enrol(database: Queryable, { name, handlers }: Definition): Promise<void> {
  const rows = [...handlers.values()].map((h) => ({ name: h.name, events: modelOf(h.declaration).consumes }));
  await database.query(ENROL, [name, JSON.stringify(rows)]);
}

/** The handlers that some instance has had in the last five minutes. */
export function readRoster(database: Queryable, participant: string): Promise<RosterEntry[]> {
  return database.query(
    `select name, events, round(${millisecondsOf('starts_at')}) as "startsAt",
       ${millisecondsOf('starts_at - quadrille.now()')} as "startsIn"
     from quadrille.handlers where participant = $1 and seen_at > quadrille.now() - interval '5 minutes'`,
    [participant],
  );
}

/** Refuses to start a release that has dropped a handler with sagas still in its hands. */
export async function requireDeclared(database: Queryable, { name, handlers }: Definition): Promise<void> {
  const undeclared = await database.query<{ name: string }>(
    'select name from quadrille.handlers where participant = $1 and name <> all($2)',
    [name, [...handlers.keys()]],
  );
  if (undeclared.length === 0) return;
  const stranded = await database.query<{ handler: string; sagas: number }>(
    `select handler, count(*)::int as sagas from quadrille.states
     where participant = $1 and handler = any($2) and status in ('running', 'waiting', 'calling', 'done', 'reversing')
     group by handler order by handler`,
    [name, undeclared.map((row) => row.name)],
  );
  if (stranded.length === 0) return;
  const list = stranded.map(({ handler, sagas }) => `"${handler}" (${sagas})`).join(', ');
  throw new QuadrilleError(
    'UNDECLARED_STEP',
    `Participant "${name}" has unfinished sagas in steps that it no longer declares: ${list}. Declare each again under its old name, with "retired: true" until they finish.`,
  );
}
