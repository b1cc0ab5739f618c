import { type DatabaseUnavailable, DISK_FULL, NoConnection, sqlStateOf } from '../../database/errors.ts';
import type { Handler } from '../../declare/definition.ts';
import { type Duration, milliseconds } from '../../declare/duration.ts';
import { messageOf, stackOf, Unavailable } from '../../errors.ts';
import { modelOf } from '../../kinds/kinds.ts';
import type { Task } from '../../store/tasks.ts';
import type { UnreadableRecord } from '../../wire/codec.ts';
import { storable } from '../../wire/envelope.ts';
import type { Cause } from '../../wire/journal.ts';
import { type Failure, type Job, mayGiveUp } from '../job.ts';
import type { Unit } from './unit.ts';

const DEFAULT_RETRY: readonly Duration[] = [
  '1s',
  '5s',
  '15s',
  ...Array.from({ length: 10 }, () => '1m' as const),
];
const FIRST_DEFERRAL_MS = 250;
const LONGEST_DEFERRAL_MS = 30_000;
/** About a minute of deferrals. */
const STUCK_AFTER_DEFERRALS = 8;
/** Some seconds, in which a database that was only unsteady would have let one try through. */
const BLAMED_AFTER_DEFERRALS = 5;
const EXCERPT_BYTES = 256;
/** No redrive can make these readable, so nothing needs to wait behind them. */
const HOPELESS = new Set(['no-key', 'bad-key', 'no-value', 'not-avro', 'other-type', 'corrupt', 'too-large']);
const NEEDS_A_SCHEMA = new Set(['unknown-schema', 'incompatible-schema']);

export function causeOf(kind: string, error: unknown): Cause {
  const stack = stackOf(error);
  return { kind, message: storable(messageOf(error)), stack: stack && storable(stack, 4000) };
}

export function failureOf(error: unknown): Failure {
  if (error instanceof Unavailable) return { cause: causeOf('unavailable', error), weight: 'deferral' };
  return { cause: causeOf('handler-error', error), weight: 'attempt' };
}

/** For a job that keeps meeting what looks like an outage, while Postgres takes other writes. */
export function falseOutage(error: DatabaseUnavailable, { task }: Job): Failure {
  const isBlameless = error instanceof NoConnection || sqlStateOf(error) === DISK_FULL;
  return failureOf(isBlameless || (task?.deferrals ?? 0) < BLAMED_AFTER_DEFERRALS ? error : error.cause);
}

export function unreadable({ kind, message }: UnreadableRecord): Failure {
  return { cause: { kind, message: storable(message) }, weight: 'permanent' };
}

export function isUnreadable(cause: Cause | null | undefined): boolean {
  return HOPELESS.has(cause?.kind ?? '') || NEEDS_A_SCHEMA.has(cause?.kind ?? '');
}

export function scheduleOf<Tx>(unit: Unit<Tx>, handler: Handler): readonly Duration[] {
  return handler.options.retry ?? unit.setup.retry ?? DEFAULT_RETRY;
}

/** Parks a job that failed: for another try, or as a dead letter. Returns which. */
export function recordFailure<Tx>(
  unit: Unit<Tx>,
  handler: Handler,
  job: Job,
  failure: Failure,
  stored?: Task,
): string {
  const { cause, weight } = failure;
  const before = stored ?? newTask(unit, job);
  const task: Task = {
    ...before,
    cause,
    attempts: before.attempts + (weight === 'deferral' ? 0 : 1),
    deferrals: before.deferrals + (weight === 'deferral' ? 1 : 0),
  };
  const schedule = scheduleOf(unit, handler);
  const exhausted = weight === 'attempt' && task.attempts > schedule.length;
  // A call that may have taken effect is never given up: it must be found out about.
  const givesUp = exhausted && !failure.persists && mayGiveUp(handler, job) && task.callExpiresAt === null;
  if (weight === 'permanent' || givesUp) return bury(unit, handler, job, task, cause);

  const waitMs =
    weight === 'deferral'
      ? Math.min(LONGEST_DEFERRAL_MS, FIRST_DEFERRAL_MS * 2 ** (task.deferrals - 1))
      : milliseconds(schedule[task.attempts - 1] ?? schedule.at(-1) ?? '1m');
  const dueAt = unit.now + waitMs * (0.8 + 0.4 * unit.setup.random());
  unit.tasks.put({ ...task, dueAt }, job.record);
  // An outage would otherwise write a note for every try of every saga.
  if (weight === 'attempt' || task.deferrals === 1 || task.deferrals === STUCK_AFTER_DEFERRALS) {
    const stuck = exhausted || task.deferrals >= STUCK_AFTER_DEFERRALS;
    const nextAt = new Date(dueAt).toISOString();
    unit.output.note({
      type: 'retry',
      ...unit.tasks.about(task),
      attempt: task.attempts,
      nextAt,
      stuck,
      cause,
    });
  }
  return 'retry';
}

function newTask<Tx>(unit: Unit<Tx>, job: Job): Task {
  if (job.kind === 'deadline') unit.setDeadline(job, null);
  return { ...unit.tasks.draft(job, job.kind, job.envelope), lane: job.record?.topic ?? null };
}

export function bury<Tx>(
  unit: Unit<Tx>,
  handler: Handler,
  { record }: Job,
  task: Task,
  cause: Cause,
): string {
  const deadLetterId = unit.setup.newId();
  // A step runs once, so a readable copy of its trigger may take the place of one that is not.
  const leavesLane =
    HOPELESS.has(cause.kind) ||
    (modelOf(handler.declaration).flow !== undefined && NEEDS_A_SCHEMA.has(cause.kind));
  unit.tasks.put(
    { ...task, status: 'dead', deadLetterId, cause, lane: leavesLane ? null : task.lane },
    record,
  );
  unit.output.note({
    type: 'dead-letter',
    ...unit.tasks.about(task, record),
    deadLetterId,
    attempts: task.attempts,
    undiscardable:
      unit.setup.runnerOf(handler).onDiscard?.(unit, { ...task, cause }) === 'refuse' || undefined,
    cause,
    record: record && {
      topic: record.topic,
      partition: record.partition,
      offset: record.offset,
      bytes: record.value?.length ?? 0,
      excerpt: record.value?.toString('base64', 0, EXCERPT_BYTES) ?? '',
    },
  });
  return 'dead-letter';
}
