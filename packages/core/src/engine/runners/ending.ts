import type { Flow } from '../../declare/flow.ts';
import type { Cancellation } from '../../declare/origin.ts';
import { type Stored, toStored } from '../../store/schemas.ts';
import type { Envelope } from '../../wire/envelope.ts';
import type { Job } from '../job.ts';
import { type TraceHeaders, traceOf } from '../../telemetry/tracing.ts';
import type { Lineage } from '../unit/output.ts';
import type { Unit } from '../unit/unit.ts';
import { type Fail, leave } from './action.ts';

// What every kind of origin has in common.

export const DEADLINE: Cancellation = { cause: 'deadline', reason: 'It did not finish in time.' };
export const UNKNOWN: Cancellation = { cause: 'unknown-saga', reason: 'Its origin has no record of it.' };

/** A saga as its origin has it, or as the event in hand tells of it. */
export interface Saga<Detail> {
  readonly flow: Flow;
  readonly flowVersion: number;
  readonly sagaStart: number;
  /** Undefined for a saga that has no row. */
  readonly status: string | undefined;
  readonly detail: (Detail & Traced) | undefined;
}

/** The `detail` column of an ended saga's row. Release 0.1 leaves it null. */
export interface Result {
  readonly data?: Stored;
  /** In place of `data`, for an ending that a recovery took from its topic: the record's value, in base64. */
  readonly published?: string;
  readonly reason?: string;
}

/** So that a deadline, which no event causes, stays in the saga's trace. */
type Traced = TraceHeaders;

export function sagaOf<Tx, Detail>(unit: Unit<Tx>, flow: Flow, job: Job): Saga<Detail> {
  const { envelope } = job;
  const row = unit.state<Detail & Traced>(job);
  return {
    flow,
    flowVersion: row?.flowVersion ?? envelope?.flowVersion ?? flow.version,
    sagaStart: row?.sagaStart ?? envelope?.sagaStart ?? envelope?.time ?? unit.now,
    status: row?.status,
    detail: row?.detail,
  };
}

export function save<Tx>(
  unit: Unit<Tx>,
  job: Job,
  saga: Saga<unknown>,
  status: string,
  detail?: object,
): void {
  const { flowVersion, sagaStart } = saga;
  unit.save({ sagaId: job.sagaId, handler: job.handler, status, flowVersion, sagaStart, detail });
}

export function lineageOf(
  { flow, flowVersion, sagaStart, detail }: Saga<unknown>,
  job: Job,
  reason?: string,
): Lineage {
  const { traceparent, tracestate } = traceOf(job.span, detail);
  return {
    flow: flow.name,
    flowVersion,
    sagaStart,
    causationId: job.envelope?.id,
    reason,
    traceparent,
    tracestate,
  };
}

/** Emits the ending, and keeps nothing of the saga but its result. */
export function end<Tx>(
  unit: Unit<Tx>,
  job: Job,
  saga: Saga<unknown>,
  data: unknown,
  cancellation: { readonly reason: string } | undefined,
): string {
  const { cancels, completes } = saga.flow;
  const ending = unit.output.emit(
    cancellation ? cancels : completes,
    job.sagaId,
    data,
    lineageOf(saga, job, cancellation?.reason),
    true,
  );
  const result: Result = { data: toStored(ending), reason: cancellation?.reason };
  save(unit, job, saga, cancellation ? 'cancelled' : 'completed', result);
  return cancellation ? 'cancel' : 'complete';
}

export function leaveToNewer({ flow, flowVersion }: Saga<unknown>): Fail {
  return leave(
    `The saga is of flow version ${flowVersion} and this instance knows ${flow.version}, so a newer instance must end it.`,
  );
}

/** For an ending that is on its topic, where what its handler wrote was lost with the database. */
export function adoptedEnding(
  { flow, status }: Saga<unknown>,
  { kind, envelope }: Job,
): { readonly isCurrent: boolean; readonly cancellation?: Cancellation } | undefined {
  if (kind !== 'resume' || !envelope) return undefined;
  if (envelope.type === flow.completes.name) return { isCurrent: status === 'completed' };
  if (envelope.type !== flow.cancels.name) return undefined;
  return { isCurrent: status === 'cancelled', cancellation: cancellationBehind(envelope) };
}

export function cancellationBehind({ reason = '', causationId }: Envelope): Cancellation {
  const fixed = [DEADLINE, UNKNOWN].find((each) => each.reason === reason);
  return fixed ?? { cause: causationId ? 'event' : 'request', reason };
}

export function cancellationBy({ reason, type }: Envelope): Cancellation {
  return { cause: 'event', reason: reason ?? type };
}
