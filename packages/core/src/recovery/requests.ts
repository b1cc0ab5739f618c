import type { Queryable } from '../database/session.ts';
import type { AnyOriginHandler, OriginHandler, PlanHandler } from '../declare/definition.ts';
import { cancellationBehind, UNKNOWN } from '../engine/runners/ending.ts';
import type { PlanDetail } from '../engine/runners/plan/move.ts';
import type { Setup } from '../engine/setup.ts';
import { Unit } from '../engine/unit/unit.ts';
import { Unavailable } from '../errors.ts';
import { eventsOf } from '../kinds/join.ts';
import type { OriginState } from '../kinds/origin/decide.ts';
import { decidePlan } from '../kinds/plan/decide.ts';
import { askOf } from '../kinds/plan/places.ts';
import { BEGUN, type Frame, type World } from '../kinds/plan/state.ts';
import { readFrames, writeParts } from '../store/plans.ts';
import { readSnapshot, type StateRow } from '../store/states.ts';
import type { Published } from './adopt.ts';

// An origin's requests are its commands, its requests to undo or to halt, and its go-aheads.
// Steps may have acted on those that are on the topics, so they win over the database.

/** A saga as it must be stored, for its requests to be accounted for. */
interface Amended {
  readonly row: StateRow;
  readonly frames: ReadonlyMap<string, Frame>;
  readonly stopsDeadline?: boolean;
}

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
      if (frames.size > 0) writeParts(session, definition.name, row, frames);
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
  const planned = origin.kind === 'plan' ? requests : [];
  const inBranches = planned.filter(
    ({ sagaId, envelope }) => rows.get(sagaId)?.status === 'running' && envelope.ask?.includes('/'),
  );
  const frames = await readFrames(
    database,
    participant,
    origin.name,
    inBranches.flatMap(({ sagaId, envelope }) => {
      const ask = askOf(stepsOf(origin, rows.get(sagaId)), envelope.ask);
      return ask?.place.each ? { sagaId, name: `frame ${ask.place.each.name}/${ask.branch}` } : [];
    }),
  );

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
    const known = amended.get(sagaId)?.frames ?? frames.get(sagaId) ?? new Map<string, Frame>();
    const next = origin.kind === 'plan' ? withCommand(origin, row, known, request) : withGoAhead(origin, row);
    if (next) amended.set(sagaId, next);
  }
  return [...amended.values()];
}

/** It is cancelled, unless its pivot says that it is too late. */
function forgotten({ kind, flow }: AnyOriginHandler, { sagaId, handler, envelope }: Published): StateRow {
  const { flowVersion = flow.version, sagaStart = envelope.time } = envelope;
  const detail = kind === 'plan' ? { cancellation: UNKNOWN } : { held: true };
  return { sagaId, handler, status: 'running', flowVersion, sagaStart, detail };
}

function withGoAhead({ declaration }: OriginHandler, row: StateRow): Amended | undefined {
  const detail = row.detail as Partial<OriginState> | undefined;
  if (detail?.goAhead) return undefined;
  const gates = eventsOf(declaration.commit?.on ?? []);
  const arrived = [...new Set([...(detail?.arrived ?? []), ...gates])].toSorted();
  return {
    row: { ...row, detail: { ...detail, arrived, goAhead: 'given' } },
    frames: new Map(),
    stopsDeadline: true,
  };
}

function withCommand(
  origin: PlanHandler,
  row: StateRow,
  known: ReadonlyMap<string, Frame>,
  { envelope }: Published,
): Amended | undefined {
  const steps = stepsOf(origin, row);
  const ask = askOf(steps, envelope.ask);
  const isCommand = envelope.type === ask?.place.command.asks;
  if (!ask || (!isCommand && envelope.type !== ask.place.recall?.asks)) return undefined;

  const detail = row.detail as PlanDetail | undefined;
  const before = detail?.plan ?? BEGUN;
  // Taking a request in decides nothing, so it asks for frames alone.
  const world = { frame: (each, branch) => known.get(`frame ${each.name}/${branch}`) ?? {} } as World;
  const send = { ...ask, request: isCommand ? 'ask' : 'recall' } as const;
  const { state, branches } = decidePlan(steps, before, { kind: 'published', send }, world);
  if (state.phase === before.phase && state.top === before.top && branches.length === 0) return undefined;

  const frames = new Map(known);
  for (const { each, branch, frame } of branches) frames.set(`frame ${each.name}/${branch}`, frame);
  const cancellation = detail?.cancellation ?? (isCommand ? undefined : cancellationBehind(envelope));
  return {
    row: { ...row, detail: { ...detail, plan: state, cancellation } },
    frames,
    stopsDeadline: state.phase !== 'forward',
  };
}

function stepsOf(origin: AnyOriginHandler, row: StateRow | undefined): Parameters<typeof decidePlan>[0] {
  return (origin.kind === 'plan' && origin.plans.get(row?.flowVersion ?? 0)?.steps) || [];
}
