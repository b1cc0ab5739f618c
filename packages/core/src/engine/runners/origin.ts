import type { OriginHandler } from '../../declare/definition.ts';
import type { Cancellation } from '../../declare/origin.ts';
import {
  decideOrigin,
  type OriginDecision,
  type OriginInput,
  type OriginState,
} from '../../kinds/origin/decide.ts';
import { merged } from '../../merged.ts';
import { type Job, workOf } from '../job.ts';
import { holdOn } from '../unit/standing.ts';
import type { Unit } from '../unit/unit.ts';
import { type Action, carryOut, type Invocation, SKIP } from './action.ts';
import {
  adoptedEnding,
  cancellationBy,
  DEADLINE,
  end,
  leaveToNewer,
  lineageOf,
  type Saga,
  sagaOf,
  save,
  UNKNOWN,
} from './ending.ts';
import { requireSameCommit } from './plan/versions.ts';
import type { Runner } from './runner.ts';

/** The `detail` column of a running origin's row. */
type OriginDetail = Omit<OriginState, 'status' | 'flowVersion'>;

export function originRunner(handler: OriginHandler): Runner {
  const { complete, cancel } = handler.options;
  return {
    decide: (unit, job) => decide(unit, handler, job),
    checkRelease: (database, participant) => requireSameCommit(database, participant, handler.declaration),
    hasSetForm: (job) => (workOf(handler, job) === 'complete' ? complete : cancel).runMany !== undefined,
    phaseOf: ({ detail }) =>
      (detail as OriginDetail | undefined)?.goAhead === 'given' ? { phase: 'at-the-pivot' } : undefined,
    async cancel(unit, job, request, holder) {
      const action = decide(unit, handler, job, request);
      if (holder && action.kind !== 'skip') {
        if (holder.ending) return holder.ending;
        // A saga has not ended until its handler returns, so a cancel from that handler is in time.
        holder.mayBeOverruled = true;
      }
      unit.ending = 'cancelled';
      unit.report(job, 'cancel', await carryOut(unit, job, action));
      const status = unit.state(job)?.status;
      return status === 'running' ? 'too-late' : String(status);
    },
  };
}

/** `request` is set when users' code asks to cancel. */
function decide<Tx>(unit: Unit<Tx>, handler: OriginHandler, job: Job, request?: Cancellation): Action<Tx> {
  const { envelope } = job;
  const saga = sagaOf<Tx, OriginDetail>(unit, handler.flow, job);
  const { status, flowVersion, sagaStart, detail } = saga;
  const adopted = adoptedEnding(saga, job);
  if (adopted) {
    const invoke = endingOf(unit, handler, adopted.cancellation);
    return adopted.isCurrent ? { kind: 'act', invoke, finish: () => 'adopt' } : SKIP;
  }
  // It was pruned, so it had ended: this is no saga that the origin lost.
  if (!status && sagaStart < unit.prunedBefore) return SKIP;

  const stored = status ? (merged(detail, { status, flowVersion }) as OriginState) : undefined;
  const input: OriginInput =
    job.kind === 'event' && envelope
      ? { kind: 'event', event: envelope.type, flowVersion }
      : { kind: 'cancel' };
  const decision = decideOrigin(handler.declaration, stored, input);
  if (decision.action === 'leave') return leaveToNewer(saga);
  if (!('state' in decision)) return SKIP;
  if (decision.action === 'remember' || decision.action === 'release')
    return { kind: 'act', finish: () => remember(unit, handler, job, saga, decision) };

  const hold = holdOn(unit.standing, job, { sagaStart, known: status !== undefined });
  if (hold) return { kind: 'fail', failure: hold };
  const { commit } = handler.options;
  if (decision.action === 'commit' && commit) {
    const finish = (data: unknown): string => {
      unit.output.emit(commit.emits, job.sagaId, data, lineageOf(saga, job), true);
      return remember(unit, handler, job, saga, decision);
    };
    return { kind: 'act', invoke: { input: {}, one: commit.run }, finish };
  }

  const cause = status ? (input.kind === 'event' && envelope ? cancellationBy(envelope) : DEADLINE) : UNKNOWN;
  const cancellation = decision.action === 'cancel' ? (request ?? cause) : undefined;
  return {
    kind: 'act',
    invoke: endingOf(unit, handler, cancellation),
    finish: (data) => end(unit, job, saga, data, cancellation),
  };
}

function remember<Tx>(
  unit: Unit<Tx>,
  { declaration }: OriginHandler,
  job: Job,
  saga: Saga<OriginDetail>,
  { action, state: { arrived, goAhead, held } }: Extract<OriginDecision, { state: unknown }>,
): string {
  save(unit, job, saga, 'running', merged(saga.detail, { arrived, goAhead, held }));
  if (action === 'commit') unit.setDeadline(job, null);
  if (action === 'release') unit.setDeadline(job, saga.sagaStart + declaration.deadlineMs);
  return action;
}

function endingOf<Tx>(
  unit: Unit<Tx>,
  { name, options }: OriginHandler,
  cancellation?: Cancellation,
): Invocation<Tx> {
  const { complete, cancel } = options;
  if (!cancellation)
    return { input: {}, one: complete.run, batch: `${name} complete`, many: complete.runMany, yields: true };
  return {
    input: cancellation,
    one: (context) => {
      unit.ending = 'cancelled';
      return cancel.run(merged(context, cancellation));
    },
    batch: `${name} cancel`,
    many: cancel.runMany,
    yields: true,
  };
}
