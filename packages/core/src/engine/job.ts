import type { Handler } from '../declare/definition.ts';
import { modelOf } from '../kinds/kinds.ts';
import type { Key } from '../store/states.ts';
import type { Task, TaskKind } from '../store/tasks.ts';
import type { Work } from '../telemetry/activity.ts';
import type { SagaSpan } from '../telemetry/tracing.ts';
import type { IncomingRecord } from '../transport/transport.ts';
import type { Envelope } from '../wire/envelope.ts';
import type { Cause } from '../wire/journal.ts';

const GIVES_UP: ReadonlySet<Work> = new Set(['run', 'react', 'call', 'timeout', 'advance', 'commit']);

export interface Failure {
  readonly cause: Cause;
  /** `attempt` spends one, `deferral` spends none, and `permanent` makes a dead letter at once. */
  readonly weight: 'attempt' | 'deferral' | 'permanent';
  /** Its work is tried for ever, whatever it is. */
  readonly persists?: boolean;
}

export type Purpose = 'call' | 'lookup' | 'reverse';

export type Answer =
  | { readonly kind: 'verdict'; readonly verdict: unknown }
  | { readonly kind: 'not-found'; readonly askedAt: number }
  | { readonly kind: 'reversed' }
  | { readonly kind: 'error'; readonly from: Purpose; readonly error: unknown };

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
  /** Of an outside event that is skipped: the name of its record, if no handler takes that. */
  unknownType?: string;
  /** Set when the job has failed, and only that remains to be stored. */
  failure?: Failure;
  /** It got as far as its plan's ending, so a failure is that ending's. */
  reachedEnding?: boolean;
  /** The calls that it has set out to make, latest first. Only the latest can have been made. */
  intents?: readonly Intent[];
  /** What the outside world said, kept until it is stored. */
  answer?: Answer;
  /** How long its handler ran, or its share of a set-based form. */
  tookMs?: number;
  span?: SagaSpan;
}

export function jobsOf({ name }: Handler, jobs: readonly Job[]): Job[] {
  return jobs.filter(({ handler }) => handler === name);
}

export function workOf(handler: Handler, { kind, envelope }: Pick<Job | Task, 'kind' | 'envelope'>): Work {
  // With no event to go by, an origin cancels. A plan's timer also makes its first move.
  if (kind === 'deadline') return modelOf(handler.declaration).workFor('');
  if (kind !== 'event' && kind !== 'resume') return kind;
  const work = modelOf(handler.declaration).workFor(envelope?.type ?? '');
  // A success that came after its call was given up for lost has only its trigger to name.
  return kind === 'resume' && work === 'run' ? 'undo' : work;
}

/** The rest would leave a saga half done if they gave up, so they are tried for ever. */
export function mayGiveUp(handler: Handler, job: Job): boolean {
  if (job.kind === 'deadline') return false;
  return GIVES_UP.has(workOf(handler, job)) && modelOf(handler.declaration).phase !== 'after-pivot';
}

export function isOutside({ kind }: Job): boolean {
  return kind === 'call' || kind === 'reverse';
}
