import { originRoleOf } from '../kinds/origin/decide.ts';
import { stepRoleOf } from '../kinds/step/decide.ts';
import type { Handler } from '../declare/definition.ts';
import type { Key } from '../store/states.ts';
import type { Task, TaskKind } from '../store/tasks.ts';
import type { SagaSpan } from '../telemetry/tracing.ts';
import type { IncomingRecord } from '../transport/transport.ts';
import type { Envelope } from '../wire/envelope.ts';
import type { Cause } from '../wire/journal.ts';

export interface Failure {
  readonly cause: Cause;
  /** `attempt` spends one, `deferral` spends none, and `permanent` makes a dead letter at once. */
  readonly weight: 'attempt' | 'deferral' | 'permanent';
}

export type Answer =
  | { readonly kind: 'verdict'; readonly verdict: unknown }
  | { readonly kind: 'not-found'; readonly askedAt: number }
  | { readonly kind: 'reversed' }
  | { readonly kind: 'error'; readonly from: 'call' | 'lookup' | 'reverse'; readonly error: unknown };

export interface Intent {
  readonly expiresAt: number;
  readonly before: Pick<Task, 'attempts' | 'callExpiresAt' | 'callAgain'>;
}

/** One thing for one handler to do about one saga. */
export interface Job extends Key {
  readonly kind: TaskKind;
  /** The event that is being handled, or that led to this job. */
  readonly envelope?: Envelope;
  readonly record?: IncomingRecord;
  /** A job that was put off, as it was claimed. Decisions go by `tasks.heldBy`, which is read under lock. */
  readonly task?: Task;
  /** Gives a fresh copy of the event's data, once that is known to be readable. */
  decoded?: () => unknown;
  /** The participant had already got past this record, and is reading its topic again. */
  readBefore?: boolean;
  /** Of an outside event, once it has been decoded: the key that `keyBy` gave, or null if it is to be skipped. */
  belongsTo?: string | null;
  /** Set when the job has failed, and only that remains to be stored. */
  failure?: Failure;
  /** The calls that it has set out to make, latest first. Only the latest can have been made. */
  intents?: readonly Intent[];
  /** What the outside world said, kept until it is stored. */
  answer?: Answer;
  span?: SagaSpan;
}

/** What a job is for, as logs, metrics and the journal name it. */
export type Work =
  | 'run'
  | 'undo'
  | 'confirm'
  | 'start'
  | 'complete'
  | 'cancel'
  | 'react'
  | 'call'
  | 'reverse'
  | 'timeout';

export function workOf(handler: Handler, { kind, envelope }: Pick<Job | Task, 'kind' | 'envelope'>): Work {
  if (kind === 'deadline') return 'cancel';
  if (kind !== 'event' && kind !== 'resume') return kind;
  if (handler.kind === 'reaction') return 'react';
  const event = envelope?.type ?? '';
  if (handler.kind === 'origin') {
    if (event === handler.flow.completes.name) return 'complete';
    return originRoleOf(handler.declaration, event) ?? 'cancel';
  }
  const role = stepRoleOf(handler.declaration, event) ?? 'undo';
  if (role !== 'trigger') return role;
  return kind === 'resume' ? 'undo' : 'run';
}

/** Whether the handler can do this job for many sagas in one call. */
export function hasSetForm(handler: Handler, job: Job): boolean {
  const work = workOf(handler, job);
  if (handler.kind === 'reaction') return false;
  if (handler.kind === 'origin')
    return Boolean(handler.options[work === 'complete' ? work : 'cancel'].runMany);
  const { runMany, undo, confirmMany } = handler.options;
  const forms: Partial<Record<Work, unknown>> = { run: runMany, undo: undo?.runMany, confirm: confirmMany };
  return Boolean(forms[work]);
}

/** The rest would leave a saga half done if they gave up, so they are tried for ever. */
export function mayGiveUp(work: Work): boolean {
  return work === 'run' || work === 'react' || work === 'call' || work === 'timeout';
}

export function isOutside({ kind }: Job): boolean {
  return kind === 'call' || kind === 'reverse';
}
