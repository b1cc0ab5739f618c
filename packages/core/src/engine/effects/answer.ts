import { decideStep } from '../../kinds/step/decide.ts';
import type { Outcome } from '../../declare/outcome.ts';
import { messageOf, Unavailable } from '../../errors.ts';
import type { Task } from '../../store/tasks.ts';
import { storable } from '../../wire/envelope.ts';
import type { Cause } from '../../wire/journal.ts';
import { type EffectHandler, timingOf } from './errand.ts';
import { bury, causeOf, failureOf, recordFailure, scheduleOf } from '../unit/failure.ts';
import type { Answer, Job } from '../job.ts';
import { carryOut } from '../runners/action.ts';
import { planDecision } from '../runners/step/runner.ts';
import { applyOutcome } from '../runners/step/forward.ts';
import { StepRow } from '../runners/step/row.ts';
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
  handler: EffectHandler,
  job: Job,
  answer: Answer,
): Promise<string> {
  // What did happen is true whoever holds the task now. What did not is only the holder's to say.
  if (answer.kind === 'verdict' || answer.kind === 'reversed') {
    const action =
      handler.kind === 'step' ? await settleStep(new StepRow(unit, handler, job), answer) : 'react';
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

function settleStep<Tx>(row: StepRow<Tx>, answer: Answer): Promise<string> {
  if (answer.kind === 'verdict') return applyOutcome(row, answer.verdict as Outcome);
  const decision = decideStep(row.handler.declaration, row.state, { kind: 'reversed' });
  return carryOut(row.unit, row.job, planDecision(row, decision));
}

function recordSilence<Tx>(
  unit: Unit<Tx>,
  handler: EffectHandler,
  job: Job,
  task: Task,
  error: unknown,
): string {
  const before = job.intents?.[0]?.before ?? task;
  const unspent = error instanceof Unavailable ? { ...task, attempts: before.attempts } : task;
  if (handler.options.effect?.lookup) {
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
  handler: EffectHandler,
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
  if (await abandonIfUndone(unit, handler, job)) return 'abandon';
  const notCalled = { ...task, callExpiresAt: null, dueAt: unit.now };
  if (task.attempts > scheduleOf(unit, handler).length) {
    const message = `No call took effect in ${task.attempts} attempts. ${task.cause?.message ?? ''}`.trim();
    return bury(unit, handler, job, notCalled, { kind: 'handler-error', message, stack: task.cause?.stack });
  }
  unit.tasks.put(notCalled);
  return 'not-found';
}

/** For a call that is known not to have taken effect: ends the step if its saga is unwinding. */
export async function abandonIfUndone<Tx>(
  unit: Unit<Tx>,
  handler: EffectHandler,
  job: Job,
): Promise<boolean> {
  if (handler.kind !== 'step') return false;
  const row = new StepRow(unit, handler, job);
  const decision = decideStep(handler.declaration, row.state, { kind: 'not-called' });
  if (decision.action === 'abandon') await carryOut(unit, job, planDecision(row, decision));
  return decision.action === 'abandon';
}
