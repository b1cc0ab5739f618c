import type { Queryable } from '../../database/session.ts';
import { type AnyOriginHandler, type Definition, isOrigin } from '../../declare/definition.ts';
import { modelOf } from '../../kinds/kinds.ts';
import type { Failure, Job } from '../job.ts';
import type { Setup } from '../setup.ts';
import { keyOf } from './task-board.ts';
import { columnsOf, type Key, millisecondsOf } from '../../store/states.ts';

/** The cause of work that waits for the database to be compared with the topics. */
export const RECOVERING = 'recovering';
export const ENDING_UNKNOWN = 'ending-unknown';

export const IN_RECOVERY =
  'The database may have been restored, so no saga ends until the endings on the topics have been read.';

/** What a transaction must know before it ends a saga. */
export interface Standing {
  readonly recovering: boolean;
  readonly blindBefore: number;
  /** Sagas that were parked before the last comparison began, which therefore saw any ending of theirs. */
  readonly lookedFor: readonly Key[];
}

const STANDING = `
  select json_build_object(
    'recovering', began_at is not null or fingerprint is distinct from quadrille.fingerprint(),
    'blindBefore', coalesce(${millisecondsOf('blind_before')}, 0),
    'lookedFor', array(
      select json_build_object('sagaId', saga_id, 'handler', handler)
      from unnest((select $2::text[]), (select $3::text[])) as k (saga_id, handler), lateral (
        select from quadrille.tasks t
        where t.saga_id = k.saga_id and t.participant = $1 and t.handler = k.handler
          and t.status <> 'queued' and t.created_at < read_at limit 1
      ) as parked
    )
  )::text as standing
  from quadrille.recoveries where participant = $1`;

export function originsOf({ handlers }: Definition): AnyOriginHandler[] {
  return [...handlers.values()].filter(isOrigin);
}

export function endingEventsOf(definition: Definition): string[] {
  return originsOf(definition).flatMap(({ flow }) => [flow.completes.name, flow.cancels.name]);
}

/** Its commands, its requests to undo or to halt, or its go-ahead. */
export function requestsOf({ declaration }: AnyOriginHandler): string[] {
  return modelOf(declaration).outputs.flatMap(({ event, role }) => (role === 'other' ? event : []));
}

/** All that its origins publish and a recovery must read back, but for their starts. */
export function readBackBy(definition: Definition): string[] {
  return [...endingEventsOf(definition), ...originsOf(definition).flatMap(requestsOf)];
}

/** Undefined where there is nothing to hold back. Call it with the keys locked. */
export async function readStanding<Tx>(
  { definition, recovers }: Setup<Tx>,
  session: Queryable,
  keys: readonly Key[],
): Promise<Standing | undefined> {
  const origins = keys.filter(({ handler }) => isOrigin(definition.handlers.get(handler)));
  if (!recovers || origins.length === 0) return undefined;
  const [row] = await session.query<{ standing: string }>(STANDING, [definition.name, ...columnsOf(origins)]);
  return row ? (JSON.parse(row.standing) as Standing) : { recovering: true, blindBefore: 0, lookedFor: [] };
}

/** Why a saga may not end yet: it may have an ending on the topics of which this database knows nothing. */
export function holdOn(
  standing: Standing | undefined,
  job: Job,
  { sagaStart, known }: { sagaStart: number; known: boolean },
): Failure | undefined {
  if (!standing) return undefined;
  if (standing.recovering) return { cause: { kind: RECOVERING, message: IN_RECOVERY }, weight: 'deferral' };
  if (!known && !standing.lookedFor.some((key) => keyOf(key) === keyOf(job))) {
    const message = 'Its origin has no record of it, and is looking for its ending on the topics.';
    return { cause: { kind: RECOVERING, message }, weight: 'deferral' };
  }
  const redriven = job.task?.cause?.kind === ENDING_UNKNOWN;
  if (sagaStart >= standing.blindBefore || redriven) return undefined;
  const message =
    "The database was restored, and retention has removed endings that may include this saga's. Ask its steps. If it has ended, discard this. If it has not, redrive it.";
  return { cause: { kind: ENDING_UNKNOWN, message }, weight: 'permanent' };
}

/** An ending in a backup's outbox may have been overtaken by another, so it waits for the recovery too. */
export async function holdsBack<Tx>(setup: Setup<Tx>, session: Queryable, event: string): Promise<boolean> {
  if (!endingEventsOf(setup.definition).includes(event)) return false;
  const keys = originsOf(setup.definition).map(({ name }) => ({ handler: name, sagaId: '' }));
  return (await readStanding(setup, session, keys))?.recovering === true;
}
