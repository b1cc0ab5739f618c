import type { Queryable } from '../database/session.ts';
import type { AnyOriginHandler } from '../declare/definition.ts';
import type { Setup } from '../engine/setup.ts';
import { Unit } from '../engine/unit/unit.ts';
import { Unavailable } from '../errors.ts';
import { writeParts } from '../store/parts.ts';
import { readSnapshot, type StateRow } from '../store/states.ts';
import type { Published } from './adopt.ts';
import { recoverableOf } from './origins/origins.ts';
import type { Amended } from './origins/recoverable.ts';

// An origin's requests are its commands, its requests to undo or to halt, and its go-aheads.
// Steps may have acted on those that are on the topics, so they win over the database.

/** Takes no lock unless the database lacks a request. `onLacking` runs in the transaction that mends that. */
export async function adoptRequests<Tx>(
  setup: Setup<Tx>,
  origin: AnyOriginHandler,
  requests: readonly Published[],
  { recovering, onLacking }: { recovering: boolean; onLacking: (session: Queryable) => Promise<void> },
): Promise<void> {
  const { database, definition } = setup;
  const own = requests.filter(({ envelope }) => envelope.source === definition.name);
  const amendments = (from: Queryable, some: readonly Published[]): Promise<Amended[]> =>
    amendmentsFor(from, definition.name, origin, some, recovering);
  const suspects = new Set((await amendments(database, own)).map(({ row }) => row.sagaId));
  if (suspects.size === 0) return;

  const doubtful = own.filter(({ sagaId }) => suspects.has(sagaId));
  await database.transaction(async (session) => {
    const unit = await Unit.open(setup, session, doubtful);
    const amended = await amendments(session, doubtful);
    if (amended.length > 0) await onLacking(session);
    for (const { row, frames, stopsDeadline } of amended) {
      unit.save(row);
      if (stopsDeadline) unit.setDeadline(row, null);
      if (frames.size > 0) unit.gather(writeParts, { key: row, parts: frames });
    }
    unit.flush();
  });
}

async function amendmentsFor(
  database: Queryable,
  participant: string,
  origin: AnyOriginHandler,
  requests: readonly Published[],
  recovering: boolean,
): Promise<Amended[]> {
  if (requests.length === 0) return [];
  const { states, prunedBefore } = await readSnapshot(database, participant, requests);
  const rows = new Map(states.map((row) => [row.sagaId, row]));
  const recoverable = recoverableOf(origin);
  const frames = await recoverable.readFrames?.(database, participant, requests, rows);

  const amended = new Map<string, Amended>();
  for (const request of requests) {
    const { sagaId } = request;
    const stored = rows.get(sagaId);
    const row = amended.get(sagaId)?.row ?? stored ?? forgotten(origin, request);
    if (stored ? stored.status !== 'running' : row.sagaStart < prunedBefore) continue;
    if (row.flowVersion > origin.flow.version) {
      if (!recovering) continue;
      throw new Unavailable(
        `Flow "${origin.name}" has a saga of version ${row.flowVersion}, which only a release that knows that version can recover. Start one.`,
      );
    }
    const known = amended.get(sagaId)?.frames ?? frames?.get(sagaId) ?? new Map();
    const next = recoverable.withRequest(row, known, request);
    if (next) amended.set(sagaId, next);
  }
  return [...amended.values()];
}

function forgotten(origin: AnyOriginHandler, { sagaId, handler, envelope }: Published): StateRow {
  const { flowVersion = origin.flow.version, sagaStart = envelope.time } = envelope;
  const detail = recoverableOf(origin).forgotten;
  return { sagaId, handler, status: 'running', flowVersion, sagaStart, detail };
}
