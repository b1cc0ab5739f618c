import { IDLE, type StepState, type StepStatus } from '../../../kinds/step/decide.ts';
import { recallOf } from '../../../kinds/command.ts';
import type { StepHandler } from '../../../declare/definition.ts';
import type { StepResult } from '../../../declare/step.ts';
import { merged } from '../../../merged.ts';
import { type Stored, toStored } from '../../../store/schemas.ts';
import type { StateRow } from '../../../store/states.ts';
import type { Task } from '../../../store/tasks.ts';
import { encode } from '../../../wire/avro.ts';
import type { Envelope } from '../../../wire/envelope.ts';
import type { Job } from '../../job.ts';
import { traceOf } from '../../../telemetry/tracing.ts';
import type { Lineage } from '../../unit/output.ts';
import type { Unit } from '../../unit/unit.ts';

/** The `detail` column of a step's row. */
export interface StepDetail extends Omit<StepState, 'status'> {
  /** Its triggers' data by event name, while it joins, waits or calls. */
  readonly inputs?: Record<string, Stored>;
  /** The trigger of a wait or a call, whose headers the verdict will follow from. */
  readonly trigger?: Envelope;
  /** The undo or completion that it owes. */
  readonly owedTo?: Envelope;
  /** What `run` handed to its effect, for as long as a call could be made or reversed. */
  readonly input?: unknown;
  readonly done?: Stored;
  readonly kept?: unknown;
  /** Its call succeeded only after `abandon` had run, so the call is all that is left to take back. */
  readonly abandoned?: true;
  /** Of a step that serves a command, so that it can refuse again. */
  readonly refusal?: Stored;
  readonly reason?: string;
}

type StepNote =
  | 'empty-undo'
  | 'blocked'
  | 'waiting'
  | 'calling'
  | 'abandoned'
  | 'answer-kept'
  | 'answer-unused';

const FINISHED: readonly StepStatus[] = ['refused', 'blocked', 'confirmed'];

export function schemasIn(row: StateRow | undefined): string[] {
  const { done, refusal, inputs = {} } = (row?.detail ?? {}) as StepDetail;
  return [done, refusal, ...Object.values(inputs)].flatMap((stored) => stored?.[0] ?? []);
}

/** One saga's row of one step, and the data stored in it. */
export class StepRow<Tx> {
  readonly unit: Unit<Tx>;
  readonly handler: StepHandler;
  readonly job: Job;
  readonly exists: boolean;
  readonly state: StepState;
  readonly detail: StepDetail;
  readonly flowVersion: number;
  readonly sagaStart: number;

  constructor(unit: Unit<Tx>, handler: StepHandler, job: Job) {
    const row = unit.state<StepDetail>(job);
    const { envelope } = job;
    const { arrived, owed, called } = row?.detail ?? {};
    this.unit = unit;
    this.handler = handler;
    this.job = job;
    this.exists = row !== undefined;
    this.state = row ? { status: row.status as StepStatus, arrived, owed, called } : IDLE;
    this.detail = row?.detail ?? {};
    this.flowVersion = row?.flowVersion ?? envelope?.flowVersion ?? handler.flow.version;
    // The row of a finished pivot has the time that it is pruned by.
    const stamped = handler.declaration.phase && envelope?.sagaStart;
    this.sagaStart = stamped ?? row?.sagaStart ?? envelope?.sagaStart ?? envelope?.time ?? unit.now;
  }

  /** It has no row, and may have had one. At and after the pivot no deadline bounds a saga, so its start says nothing. */
  get mayBePruned(): boolean {
    const time = this.handler.declaration.phase ? this.job.envelope?.time : undefined;
    return !this.exists && (time ?? this.sagaStart) < this.unit.prunedBefore;
  }

  /** The triggers' data as the handler takes it: one event's, or a join's by name. */
  data(): unknown {
    const { on } = this.handler.options;
    const { decoded, envelope } = this.job;
    const dataOf = (event: Extract<typeof on, { name: string }>): unknown => {
      if (decoded && envelope?.type === event.name) return decoded();
      const stored = this.detail.inputs?.[event.name];
      return stored && this.unit.setup.schemas.read(event, stored);
    };
    if (!('parts' in on)) return dataOf(on);
    return Object.fromEntries(Object.entries(on.parts).map(([name, event]) => [name, dataOf(event)]));
  }

  /** The stored triggers, with the one in hand. */
  inputs(): StepDetail['inputs'] {
    const { decoded, envelope } = this.job;
    const event = envelope && this.unit.setup.definition.events.get(envelope.type);
    if (!decoded || !event) return this.detail.inputs;
    return { ...this.detail.inputs, [event.name]: toStored(encode(event, decoded())) };
  }

  result(): StepResult<unknown, unknown> {
    const { done, kept } = this.detail;
    return { done: done && this.unit.setup.schemas.read(this.handler.options.succeeds, done), kept };
  }

  lineage(cause: Envelope | undefined, reason?: string): Lineage {
    const { traceparent, tracestate } = traceOf(this.job.span, cause);
    return {
      flow: this.handler.flow.name,
      flowVersion: this.flowVersion,
      sagaStart: this.sagaStart,
      causationId: cause?.id,
      ask: this.job.ask,
      reason,
      traceparent,
      tracestate,
    };
  }

  /** With no `detail`, and nothing owed, the row becomes a tombstone. */
  save({ status, arrived, owed, called }: StepState, detail?: StepDetail): void {
    const { sagaId, handler, ask } = this.job;
    const { flowVersion } = this;
    const sagaStart =
      this.handler.declaration.phase && FINISHED.includes(status) ? this.unit.now : this.sagaStart;
    const stored = detail || owed ? merged(detail, { arrived, owed, called }) : undefined;
    this.unit.save({ sagaId, handler, ask, status, flowVersion, sagaStart, detail: stored });

    const { tasks, now } = this.unit;
    if (status !== 'waiting') tasks.removeWhere(this.job, 'overtaken', ({ kind }) => kind === 'remind');
    // Now it can be applied, or it never will be.
    const answer = status !== 'idle' && this.earlyAnswer();
    if (answer && !answer.cause) tasks.put({ ...answer, dueAt: now });
  }

  /** The task of a verdict that came before the step waited. */
  earlyAnswer(): Task | undefined {
    return this.unit.tasks.of(this.job).find(({ kind, status }) => kind === 'answer' && status === 'pending');
  }

  /** Tells a plan that this ask has no effect, and never will have. */
  answerRecall(request: Envelope | undefined): void {
    const { serves, phase } = this.handler.declaration;
    const event = this.unit.setup.definition.events.get(
      recallOf(serves?.command ?? '', phase)?.answers ?? '',
    );
    if (event)
      this.unit.output.emit(event, this.job.sagaId, {}, this.lineage(request, request?.reason), true);
  }

  note(type: StepNote): void {
    this.unit.output.note({ type, ...this.unit.tasks.subject(this.job, this.job.envelope) });
  }
}
