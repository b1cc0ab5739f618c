import type { PlanHandler } from '../../declare/definition.ts';
import { cancellationBehind, UNKNOWN } from '../../engine/runners/ending.ts';
import type { PlanDetail } from '../../engine/runners/plan/move.ts';
import { decidePlan } from '../../kinds/plan/decide.ts';
import { askOf } from '../../kinds/plan/places.ts';
import { BEGUN, type World } from '../../kinds/plan/state.ts';
import { readFrames, resumeRunning } from '../../store/plans.ts';
import type { StateRow } from '../../store/states.ts';
import type { Published } from '../adopt.ts';
import { gatherData } from './plan-data.ts';
import type { Amended, Frames, Recoverable } from './recoverable.ts';

/** Its requests are its commands, and its requests to undo or to halt. */
export function plannedOrigin(origin: PlanHandler): Recoverable {
  return {
    forgotten: { cancellation: UNKNOWN },
    withRequest: (row, frames, request) => withCommand(origin, row, frames, request),
    readFrames(database, participant, requests, rows) {
      const parts = requests.flatMap(({ sagaId, envelope }) => {
        const row = rows.get(sagaId);
        const ask = row?.status === 'running' ? askOf(stepsOf(origin, row), envelope.ask) : undefined;
        return ask?.place.each ? { sagaId, name: `frame ${ask.place.each.name}/${ask.branch}` } : [];
      });
      return readFrames(database, participant, origin.name, parts);
    },
    gather: (setup, topics) => gatherData(setup, origin, topics),
    // Every running saga asks again for what is unanswered.
    resume: (session, participant) =>
      resumeRunning(session, participant, origin.name, [...origin.plans.keys()]),
  };
}

function withCommand(
  origin: PlanHandler,
  row: StateRow,
  known: Frames,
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

function stepsOf({ plans }: PlanHandler, { flowVersion }: StateRow): Parameters<typeof decidePlan>[0] {
  return plans.get(flowVersion)?.steps ?? [];
}
