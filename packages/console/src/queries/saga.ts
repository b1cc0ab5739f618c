import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '@quadrille/core/host';
import type { SchemaRegistry } from '@quadrille/core/internal/cluster';
import { holdupsOf, isStuck, type SagaView } from '@quadrille/core/internal/observe';
import { messageOf } from '@quadrille/core/internal/text';
import { jsonSafe, readAny } from '@quadrille/core/internal/wire';
import type { Saga, TimelineItem } from '../api/shapes.ts';
import { branchOf, namedAsks } from '../asks.ts';
import type { Context } from '../context.ts';
import { iso } from '../sql.ts';
import { MAX_PAYLOAD_BYTES, type TrackedEvent } from '../tracker/batch.ts';
import { loadCatalog } from '../tracker/catalog.ts';
import { foremostOf, sagasIn } from '../tracker/history.ts';
import { loadHistories, recordId } from '../tracker/records.ts';
import type { LagWatch } from '../watch/lag.ts';
import { branchesToShow, countAsks } from './branches.ts';

/** A registry that hangs must not hold up the timeline. */
const REGISTRY_PATIENCE_MS = 1000;

export async function findSaga(
  { database, registry, patienceMs }: Context,
  lag: LagWatch,
  { id, flow, branch }: { id: string; flow?: string; branch?: number },
): Promise<Saga | undefined> {
  const [{ topology }, histories] = await Promise.all([loadCatalog(database), loadHistories(database, [id])]);
  const history = histories.get(id) ?? { events: [], notes: [] };
  const isUnread = (participant: string, { record }: TrackedEvent): boolean =>
    lag.participants.get(participant)?.includes(record) ?? false;
  const sagas = sagasIn(topology, history, isUnread);
  if (sagas.length === 0) return undefined;
  const saga = foremostOf(sagas.filter((each) => each.flow === (flow ?? each.flow)));
  if (!saga) {
    const flows = sagas.map((each) => each.flow).join(', ');
    throw new Problem(404, `No saga of the flow "${flow}" has this id. These flows use it: ${flows}.`);
  }

  const branches = branchesToShow(saga, branch);
  const isShown = ({ ask }: { ask?: string }): boolean => {
    const own = branchOf(ask);
    return !branches || own === undefined || branches.shown.includes(own);
  };
  const stored = await database.query<{ id: string; payload: Buffer | null }>(
    'select id, payload from console.records where saga_id = $1 and id = any($2)',
    [id, history.events.filter(isShown).map(recordId)],
  );
  const payloads = new Map(stored.map((row) => [row.id, row.payload]));
  const timeline = saga.timeline.filter(isShown).map(async (entry) => ({
    ...itemOf(entry),
    ...(entry.kind === 'event' &&
      (await decoded(registry, entry.event, payloads.get(recordId(entry.event))))),
  }));
  return {
    id,
    flow: saga.flow,
    status: saga.status,
    namesakes: sagas
      .filter((other) => other !== saga)
      .map((other) => ({ flow: other.flow, status: other.status })),
    phase: saga.phase ?? null,
    asks: countAsks(saga),
    branches,
    ending: saga.ending ?? null,
    reason: saga.reason ?? null,
    startedAt: iso(saga.startedAt),
    endedAt: saga.endedAt === undefined ? null : iso(saga.endedAt),
    waitingOn: saga.waitingOn.map((wait) => ({ ...wait, since: iso(wait.since), dueAt: ifEver(wait.dueAt) })),
    problems: saga.problems
      .filter(isShown)
      .map((problem) => ({ ...problem, nextAt: ifEver(problem.nextAt) })),
    holdups: holdupsOf(saga).map((holdup) => ({
      ...holdup,
      ...namedAsks(holdup),
      problem: holdup.problem && { ...holdup.problem, nextAt: ifEver(holdup.problem.nextAt) },
      dueAt: ifEver(holdup.dueAt),
      owes: holdup.owes ?? null,
      cause: holdup.cause ?? null,
      since: iso(holdup.since),
      stuck: isStuck(holdup, Date.now(), patienceMs),
    })),
    timeline: await Promise.all(timeline),
  };
}

function ifEver(time = Infinity): string | undefined {
  return time === Infinity ? undefined : iso(time);
}

/** The route's schema picks the fields that are sent. */
function itemOf(entry: SagaView<TrackedEvent>['timeline'][number]): TimelineItem {
  return { ...(entry.kind === 'event' ? entry.event : entry.note), ...entry, time: iso(entry.time) };
}

async function decoded(
  registry: SchemaRegistry,
  { record }: TrackedEvent,
  value: Buffer | null = null,
): Promise<Pick<TimelineItem, 'payload' | 'payloadProblem'>> {
  if (record.bytes > MAX_PAYLOAD_BYTES) {
    return { payloadProblem: 'The payload is too large to keep here. "quadrille replay --saga" prints it.' };
  }
  const answered = new AbortController();
  try {
    const read = await Promise.race([
      readAny(registry, value),
      sleep(REGISTRY_PATIENCE_MS, undefined, { signal: answered.signal }),
    ]);
    return read
      ? { payload: jsonSafe(read.data) }
      : { payloadProblem: 'The schema registry has not answered yet.' };
  } catch (error) {
    return { payloadProblem: `The payload cannot be read. ${messageOf(error)}` };
  } finally {
    answered.abort();
  }
}
