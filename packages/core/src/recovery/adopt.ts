import type { Queryable } from '../database/session.ts';
import type { AnyOriginHandler } from '../declare/definition.ts';
import type { Ending } from '../declare/origin.ts';
import type { Result } from '../engine/runners/ending.ts';
import type { Setup } from '../engine/setup.ts';
import { Unit } from '../engine/unit/unit.ts';
import { type Key, readSnapshot, type StateRow, STATES, timestampOf } from '../store/states.ts';
import type { IncomingRecord } from '../transport/transport.ts';
import type { Envelope } from '../wire/envelope.ts';
import { framed } from '../wire/framing.ts';
import { addToTally } from './mark.ts';

/** A start or an ending, as it is on its topic. */
export interface Published extends Key {
  readonly envelope: Envelope;
}

const sagaStartOf = ({ envelope }: Published): number => envelope.sagaStart ?? envelope.time;

/** Those whose saga has no row though it was not pruned, or has a status that `fits` refuses. */
export async function unaccountedFor<Tx, Each extends Published>(
  { database, definition }: Setup<Tx>,
  events: readonly Each[],
  fits: (status: string) => boolean,
): Promise<(Each & { readonly status: string | undefined })[]> {
  const { states, prunedBefore } = await readSnapshot(database, definition.name, events);
  const statuses = new Map(states.map((row) => [row.sagaId, row.status]));
  return events.flatMap((event) => {
    const status = statuses.get(event.sagaId);
    const accounted = status === undefined ? sagaStartOf(event) < prunedBefore : fits(status);
    return accounted ? [] : [{ ...event, status }];
  });
}

// `begin` takes no lock, so only the primary key can tell that a saga has no row.
const REMEMBER = `
  insert into quadrille.states (saga_id, participant, handler, status, flow_version, saga_start, detail)
  select saga_id, $1, handler, status, flow_version, ${timestampOf('saga_start')}, detail::json
  from unnest($2::text[], $3::text[], $4::text[], $5::int[], $6::float8[], $7::text[])
    as s (saga_id, handler, status, flow_version, saga_start, detail)
  order by saga_id on conflict do nothing returning saga_id`;

/** Gives sagas the ending that they have on the topics, and emits nothing. Each saga may be listed once. */
export async function adoptEndings<Tx>(
  setup: Setup<Tx>,
  { flow }: AnyOriginHandler,
  status: Ending,
  endings: readonly (Published & { readonly record: IncomingRecord })[],
): Promise<void> {
  const { database, definition, log } = setup;
  // Undecoded, so that a recovery needs no registry.
  const results = new Map<string, Result>(
    endings.map(({ sagaId, record, envelope }) => [
      sagaId,
      { published: framed(record)?.toString('base64'), reason: envelope.reason },
    ]),
  );
  const tombstones = endings.map((ending): StateRow => {
    const { sagaId, handler, envelope } = ending;
    const flowVersion = envelope.flowVersion ?? flow.version;
    return {
      sagaId,
      handler,
      status,
      flowVersion,
      sagaStart: sagaStartOf(ending),
      detail: results.get(sagaId),
    };
  });
  const otherEvent = (status === 'completed' ? flow.cancels : flow.completes).name;

  await database.transaction(async (session) => {
    const unit = await Unit.open(setup, session, endings);
    const inserted = await session.query<{ saga_id: string }>(REMEMBER, [
      definition.name,
      ...STATES.parameters('many', tombstones),
    ]);
    const forgotten = new Set(inserted.map((row) => row.saga_id));
    const rest = endings.filter(({ sagaId }) => !forgotten.has(sagaId));
    const envelopes = new Map(rest.map(({ sagaId, envelope }) => [sagaId, envelope]));
    let adopted = 0;
    for (const row of (await readSnapshot(session, definition.name, rest)).states) {
      const { sagaId } = row;
      if (row.status === status) continue;
      if (row.status !== 'running' && !(await withdraw(session, definition.name, otherEvent, sagaId))) {
        log.error({ sagaId, step: flow.name }, 'the saga has both endings, and must be settled by hand');
        continue;
      }
      unit.save({ ...row, status, detail: results.get(sagaId) });
      // The ending stands whether or not its handler works, so the handler runs later, as a task.
      unit.tasks.put(unit.tasks.draft(row, 'resume', envelopes.get(sagaId)));
      adopted++;
    }
    unit.flush();
    await addToTally(session, definition.name, { adopted, forgotten: forgotten.size });
  });
}

/** Takes an ending out of the outbox. False if it has left already. */
async function withdraw(
  session: Queryable,
  participant: string,
  event: string,
  sagaId: string,
): Promise<boolean> {
  const withdrawn = await session.query(
    'delete from quadrille.outbox where participant = $1 and event = $2 and key = $3 returning 1',
    [participant, event, sagaId],
  );
  return withdrawn.length > 0;
}
