import type { Handler } from '../../declare/definition.ts';
import { messageOf, Unavailable } from '../../errors.ts';
import type { Task } from '../../store/tasks.ts';
import { storable } from '../../wire/envelope.ts';
import type { Cause } from '../../wire/journal.ts';
import { effectOf, timingOf } from './errand.ts';
import { bury, causeOf, failureOf, recordFailure, scheduleOf } from '../unit/failure.ts';
import { type Answer, type Job, mayGiveUp } from '../job.ts';
import type { Unit } from '../unit/unit.ts';

const FIRST_LOOKUP_MS = 200;
const LOOKUPS_WHILE_SETTLING = 5;

export function unknownOutcome(why: string): Cause {
  const remedy =
    'It has no lookup, so ask the other side. Redrive repeats the call under the same key; discard says that it never happened.';
  return { kind: 'unknown-outcome', message: `${storable(why, 700)} ${remedy}` };
}

/** Stores what the outside world said. Returns the action taken. */
export async function recordAnswer<Tx>(
  unit: Unit<Tx>,
  handler: Handler,
  job: Job,
  answer: Answer,
): Promise<string> {
  // What did happen is true whoever holds the task now. What did not is only the holder's to say.
  if (answer.kind === 'verdict' || answer.kind === 'reversed') {
    const action = await effectOf(handler).settle(unit, job, answer);
    unit.tasks.removeWhere(job, 'recovered', (task) => task.id === job.task?.id);
    return action;
  }
  const task = unit.tasks.heldBy(job);
  if (!task || task.verdict) return 'skip';
  if (answer.kind === 'not-found') return recordAbsence(unit, handler, job, task, answer.askedAt);
  if (answer.from === 'call') return recordSilence(unit, handler, job, task, answer.error);
  // A failed lookup says nothing about the call, so it spends none of the call's attempts.
  job.failure = { ...failureOf(answer.error), ...(answer.from === 'lookup' && { weight: 'deferral' }) };
  return recordFailure(unit, handler, job, job.failure, task);
}

function recordSilence<Tx>(unit: Unit<Tx>, handler: Handler, job: Job, task: Task, error: unknown): string {
  const before = job.intents?.[0]?.before ?? task;
  const unspent = error instanceof Unavailable ? { ...task, attempts: before.attempts } : task;
  if (effectOf(handler).canLookUp) {
    const cause = causeOf('unknown-outcome', error);
    unit.tasks.put({ ...unspent, cause, dueAt: unit.now + FIRST_LOOKUP_MS });
    unit.output.note({ type: 'unknown-outcome', ...unit.tasks.about(task), cause });
    return 'unknown-outcome';
  }
  if (!(error instanceof Unavailable))
    return bury(unit, handler, job, task, unknownOutcome(messageOf(error)));
  // With no way to ask, `Unavailable` is the caller's word that the request was never accepted.
  job.failure = failureOf(error);
  const { callExpiresAt, callAgain } = before;
  return recordFailure(unit, handler, job, job.failure, { ...unspent, callExpiresAt, callAgain });
}

async function recordAbsence<Tx>(
  unit: Unit<Tx>,
  handler: Handler,
  job: Job,
  task: Task,
  askedAt: number,
): Promise<string> {
  const { settleMs } = timingOf(handler);
  const finalAt = (task.callExpiresAt ?? 0) + settleMs;
  if (askedAt < finalAt) {
    const pauseMs = Math.max(FIRST_LOOKUP_MS, settleMs / LOOKUPS_WHILE_SETTLING);
    unit.tasks.put({ ...task, dueAt: Math.min(finalAt + 1, unit.now + pauseMs) });
    return 'not-found';
  }
  if (await effectOf(handler).abandonIfRecalled(unit, job)) return 'abandon';
  const notCalled = { ...task, callExpiresAt: null, dueAt: unit.now };
  if (task.attempts > scheduleOf(unit, handler).length) {
    const message = `No call took effect in ${task.attempts} attempts. ${task.cause?.message ?? ''}`.trim();
    const cause = { kind: 'handler-error', message, stack: task.cause?.stack };
    if (mayGiveUp(handler, job)) return bury(unit, handler, job, notCalled, cause);
    // The call has spent this attempt already.
    return recordFailure(
      unit,
      handler,
      job,
      { cause, weight: 'attempt' },
      { ...notCalled, attempts: task.attempts - 1 },
    );
  }
  unit.tasks.put(notCalled);
  return 'not-found';
}
