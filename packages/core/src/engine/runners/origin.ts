import { decideOrigin, type OriginInput, type OriginState } from '../../kinds/origin/decide.ts';
import type { OriginHandler } from '../../declare/definition.ts';
import type { Cancellation } from '../../declare/origin.ts';
import { holdOn } from '../unit/standing.ts';
import type { Envelope } from '../../wire/envelope.ts';
import type { Job } from '../job.ts';
import { type Invocation, type Plan, SKIP } from './action.ts';
import type { Unit } from '../unit/unit.ts';

/** The `detail` column of a running origin's row. */
export interface OriginDetail {
  readonly arrived?: readonly string[];
  /** So that a deadline, which no event causes, stays in the saga's trace. */
  readonly traceparent?: string;
}

export const DEADLINE: Cancellation = { cause: 'deadline', reason: 'It did not finish in time.' };
const UNKNOWN: Cancellation = { cause: 'unknown-saga', reason: 'Its origin has no record of it.' };

/** `request` is set when application code asks to cancel. */
export function planOrigin<Tx>(
  unit: Unit<Tx>,
  handler: OriginHandler,
  job: Job,
  request?: Cancellation,
): Plan<Tx> {
  const { flow, declaration } = handler;
  const { sagaId, envelope } = job;
  const row = unit.state<OriginDetail>(job);
  if (job.kind === 'resume' && envelope) return planAdopted(handler, envelope, row?.status);
  const sagaStart = row?.sagaStart ?? envelope?.sagaStart ?? envelope?.time ?? unit.now;
  // It was pruned, so it had ended: this is no saga that the origin lost.
  if (!row && sagaStart < unit.prunedBefore) return SKIP;

  const stored = row && { status: row.status, flowVersion: row.flowVersion, arrived: row.detail?.arrived };
  const input: OriginInput =
    job.kind === 'event' && envelope
      ? { kind: 'event', event: envelope.type, flowVersion: envelope.flowVersion ?? flow.version }
      : { kind: 'cancel' };
  const decision = decideOrigin(declaration, stored as OriginState | undefined, input);
  if (decision.action === 'leave') {
    const message = `The saga is of flow version ${row?.flowVersion} and this instance knows ${flow.version}, so a newer instance must end it.`;
    return { kind: 'fail', failure: { cause: { kind: 'unavailable', message }, weight: 'deferral' } };
  }
  if (!('state' in decision)) return SKIP;

  const { status, flowVersion, arrived } = decision.state;
  const save = (detail?: OriginDetail): string => {
    unit.save({ sagaId, handler: handler.name, status, flowVersion, sagaStart, detail });
    return decision.action;
  };
  if (decision.action === 'remember') return { kind: 'act', finish: () => save({ ...row?.detail, arrived }) };

  const hold = holdOn(unit.standing, job, { sagaStart, known: row !== undefined });
  if (hold) return { kind: 'fail', failure: hold };

  const cancellation =
    decision.action === 'cancel' ? (request ?? cancellationOf(job, row !== undefined)) : undefined;
  return {
    kind: 'act',
    invoke: invocationOf(handler, cancellation),
    finish(data) {
      const traceparent = job.span?.traceparent ?? row?.detail?.traceparent;
      const reason = cancellation?.reason;
      const lineage = {
        flow: flow.name,
        flowVersion,
        sagaStart,
        causationId: envelope?.id,
        reason,
        traceparent,
      };
      unit.output.emit(cancellation ? flow.cancels : flow.completes, sagaId, data, lineage, true);
      return save();
    },
  };
}

/** The ending is on its topic, but what its handler wrote was lost with the database. It runs again, and emits nothing. */
function planAdopted<Tx>(handler: OriginHandler, ending: Envelope, status: string | undefined): Plan<Tx> {
  const completes = ending.type === handler.flow.completes.name;
  if (status !== (completes ? 'completed' : 'cancelled')) return SKIP;
  const invoke = invocationOf<Tx>(handler, completes ? undefined : cancellationBehind(ending));
  return { kind: 'act', invoke, finish: () => 'adopt' };
}

function invocationOf<Tx>({ name, options }: OriginHandler, cancellation?: Cancellation): Invocation<Tx> {
  const { complete, cancel } = options;
  if (!cancellation)
    return { input: {}, one: complete.run, batch: `${name} complete`, many: complete.runMany, yields: true };
  return {
    input: cancellation,
    one: (context) => cancel.run({ ...context, ...cancellation }),
    batch: `${name} cancel`,
    many: cancel.runMany,
    yields: true,
  };
}

function cancellationBehind({ reason = '', causationId }: Envelope): Cancellation {
  const fixed = [DEADLINE, UNKNOWN].find((each) => each.reason === reason);
  return fixed ?? { cause: causationId ? 'event' : 'request', reason };
}

function cancellationOf({ kind, envelope }: Job, known: boolean): Cancellation {
  if (!known) return UNKNOWN;
  return kind === 'event' && envelope
    ? { cause: 'event', reason: envelope.reason ?? envelope.type }
    : DEADLINE;
}
