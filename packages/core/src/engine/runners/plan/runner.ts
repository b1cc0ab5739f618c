import type { OriginHandler, PlanHandler } from '../../../declare/definition.ts';
import type { EventType } from '../../../declare/event.ts';
import type { Cancellation } from '../../../declare/origin.ts';
import type { PlanParts } from '../../../declare/plan.ts';
import { PHASES } from '../../../kinds/plan/debts.ts';
import { phaseAfterCancel } from '../../../kinds/plan/decide.ts';
import { originAt } from '../../../kinds/plan/model.ts';
import { answerIn, askOf, idOf, placesOf } from '../../../kinds/plan/places.ts';
import { BEGUN, type PlanState } from '../../../kinds/plan/state.ts';
import type { Wanted } from '../../../store/parts.ts';
import { toStored } from '../../../store/schemas.ts';
import type { Job } from '../../job.ts';
import { isUnreadable } from '../../unit/failure.ts';
import { ENDING_UNKNOWN, holdOn } from '../../unit/standing.ts';
import type { Unit } from '../../unit/unit.ts';
import { type Action, carryOut, leave, permanently, SKIP } from '../action.ts';
import { adoptedEnding, cancellationBy, leaveToNewer, type Saga, sagaOf, UNKNOWN } from '../ending.ts';
import { originRunner } from '../origin.ts';
import type { Runner } from '../runner.ts';
import { likelyParts, Move, type PlanDetail } from './move.ts';
import { Parts } from './parts.ts';
import { requireSamePlans } from './versions.ts';

const SAID_OF: Record<PlanState['phase'], string> = {
  forward: 'unwinding',
  halting: 'asked-the-pivot',
  committed: 'too-late',
  unwinding: 'unwinding',
};

export function planRunner(handler: PlanHandler): Runner {
  const earlier = new Map(
    handler.declaration.choreographed.map(({ version }) => [version, choreographedAt(handler, version)]),
  );
  const earlierRunner = <Tx>(unit: Unit<Tx>, job: Job): Runner | undefined =>
    earlier.get(sagaOf(unit, handler.flow, job).flowVersion);
  return {
    decide: (unit, job) => earlierRunner(unit, job)?.decide(unit, job) ?? decide(unit, handler, job),
    readAhead: (unit, jobs) =>
      Parts.readAhead(
        unit,
        jobs.flatMap((job) => partsFor(unit, handler, job) ?? []),
      ),
    hasSetForm: () => Boolean(handler.options.complete.runMany && handler.options.cancel.runMany),
    firstDetail: (start): PlanDetail => ({
      start: { id: String(start.headers.ce_id), data: toStored(start) },
      deadlineMs: handler.declaration.deadlineMs,
    }),
    schemasIn: (row) => (row?.detail as PlanDetail | undefined)?.start?.data.slice(0, 1) ?? [],
    checkRelease: (database, participant) => requireSamePlans(database, participant, handler.declaration),
    phaseOf({ flowVersion, detail }) {
      const { plan = BEGUN, cancellation } = (detail ?? {}) as PlanDetail;
      const ifCancelled = phaseAfterCancel(handler.plans.get(flowVersion)?.steps ?? [], plan);
      const phase = PHASES[cancellation ? ifCancelled : plan.phase];
      if (phase) return { phase, ...(cancellation && { reason: cancellation.reason }) };
      return ifCancelled === 'halting' ? { phase: 'at-the-pivot' } : undefined;
    },
    onDiscard(unit, task) {
      // It may be all that carries the saga on, and no deadline is left to free it.
      const phase = unit.state<PlanDetail>(task)?.detail?.plan?.phase ?? 'forward';
      const isNeedless =
        isUnreadable(task.cause) || ['broken-flow', ENDING_UNKNOWN].includes(task.cause?.kind ?? '');
      return phase === 'forward' || isNeedless ? undefined : 'refuse';
    },
    async cancel(unit, job, request, holder) {
      const choreographed = earlierRunner(unit, job)?.cancel?.(unit, job, request, holder);
      if (choreographed) return choreographed;
      if (holder?.ending) return holder.ending === 'completed' ? 'too-late' : 'cancelled';
      const action = await decide(unit, handler, job, request);
      // Of two calls at once, the first does the work, and the second only says how it stands.
      if (holder) return action.kind === 'skip' ? statusOf(unit, job) : predicted(unit, handler, job);
      unit.report(job, 'cancel', await carryOut(unit, job, action));
      return statusOf(unit, job);
    },
  };
}

/** With no `each`, a saga has few parts, and its ending needs them all. */
function partsFor<Tx>(unit: Unit<Tx>, { plans }: PlanHandler, job: Job): Wanted | undefined {
  const row = unit.state(job);
  const plan = row?.status === 'running' && job.envelope?.ask ? plans.get(row.flowVersion) : undefined;
  if (!plan) return undefined;
  const fansOut = [...placesOf(plan.steps).values()].some(({ each }) => each);
  return { key: job, names: fansOut ? likelyParts(plan, job) : undefined };
}

async function decide<Tx>(
  unit: Unit<Tx>,
  handler: PlanHandler,
  job: Job,
  request?: Cancellation,
): Promise<Action<Tx>> {
  const { flow } = handler;
  const saga = sagaOf<Tx, PlanDetail>(unit, flow, job);
  const { status, flowVersion, sagaStart } = saga;
  const plan = handler.plans.get(flowVersion);
  const adopted = adoptedEnding(saga, job);
  // Two flows may use the same command.
  if ((job.envelope?.flow ?? flow.name) !== flow.name) return SKIP;
  if (adopted ? !adopted.isCurrent : status ? status !== 'running' : sagaStart < unit.prunedBefore)
    return SKIP;
  if (flowVersion > flow.version) return leaveToNewer(saga);
  if (!plan)
    return leave(
      `The saga is of flow version ${flowVersion}, whose plan this instance lacks. List it in "earlier".`,
    );

  const move = new Move(unit, handler, job, saga, plan);
  // An adopted ending waits too, for its answers to be read.
  const isCertain = adopted !== undefined || saga.detail?.isVouchedFor;
  const hold = holdOn(unit.standing, job, {
    sagaStart: isCertain ? Infinity : sagaStart,
    known: status !== undefined,
  });
  if (hold) return { kind: 'fail', failure: hold };
  if (adopted) return move.adopt(adopted.cancellation);
  if (!status && job.failure) return { kind: 'fail', failure: job.failure };
  if (request) return move.decide({ kind: 'cancel' }, request);
  if (job.kind !== 'deadline') return onEvent(move, saga, plan, job);
  // A timeout from before a restore must not ring before its step has been asked again.
  if (unit.tasks.of(job).some(({ kind, envelope, cause }) => kind === 'resume' && !envelope && !cause))
    return leave('The saga is being resumed after a recovery.');
  const cause = move.state.phase === 'forward' ? await move.overdue() : undefined;
  if (!cause && saga.detail?.start) return move.begin();
  return move.decide({ kind: cause ? 'cancel' : 'wake' }, cause);
}

async function onEvent<Tx>(
  move: Move<Tx>,
  { flow, status, detail }: Saga<PlanDetail>,
  plan: PlanParts,
  { kind, envelope, task }: Job,
): Promise<Action<Tx>> {
  if (!envelope) return move.resume();
  if (envelope.type === flow.starts.name) {
    if (!status) return move.decide({ kind: 'cancel' }, UNKNOWN);
    if (detail?.start) return move.begin();
    return kind === 'event' && !task ? SKIP : move.decide({ kind: 'go' });
  }
  if (!status)
    return permanently(
      'unknown-saga',
      `${UNKNOWN.reason} Undo by hand what this answer tells of, then discard it.`,
    );

  const ask = askOf(plan.steps, envelope.ask);
  const answer = ask && answerIn(ask.place, envelope.type);
  if (!ask || !answer) {
    const has = envelope.ask
      ? `has "ce_ask" ${JSON.stringify(envelope.ask)}, which names no ask that it answers`
      : 'has no valid "ce_ask" header';
    return permanently('no-ask', `This "${envelope.type}" ${has}. An answer must echo that of its command.`);
  }
  if (answer === 'succeeded' && kind === 'event')
    await move.keepData(idOf(ask), plan.commands.get(ask.place.name)?.succeeds as EventType);
  return move.decide({ kind: 'answer', ask, answer }, cancellationBy(envelope));
}

function statusOf<Tx>(unit: Unit<Tx>, job: Job): string {
  const { status, detail } = unit.state<PlanDetail>(job) ?? {};
  return status === 'running' ? SAID_OF[detail?.plan?.phase ?? 'forward'] : String(status);
}

function predicted<Tx>(unit: Unit<Tx>, { plans }: PlanHandler, job: Job): string {
  const { flowVersion = 0, detail } = unit.state<PlanDetail>(job) ?? {};
  return SAID_OF[phaseAfterCancel(plans.get(flowVersion)?.steps ?? [], detail?.plan ?? BEGUN)];
}

function choreographedAt({ name, flow, declaration, options }: PlanHandler, version: number): Runner {
  const { complete, cancel, deadline } = options;
  return originRunner({
    kind: 'origin',
    name,
    flow,
    declaration: originAt(declaration, version) as OriginHandler['declaration'],
    options: {
      complete: { on: flow.starts, run: (context) => complete.run({ ...context, answers: undefined }) },
      cancel: { on: [], deadline, run: cancel.run },
    },
  });
}
