import type { Task } from '../store/tasks.ts';
import { startSpan } from './admit.ts';
import { abandonIfUndone, recordAnswer, unknownOutcome } from './effect-answer.ts';
import { type EffectHandler, type Errand, errandOf, runErrand, timingOf } from './errand.ts';
import { bury, recordFailure } from './failure.ts';
import { openUnit } from './group.ts';
import { type Job, workOf } from './job.ts';
import type { Setup } from './setup.ts';
import type { Unit } from './unit.ts';

/** Time to store an answer before another instance may take the task. */
const LEASE_GRACE_MS = 2000;

/**
 * Makes one call, lookup or reversal: commits the intent, goes outside with no transaction open,
 * then stores the answer. If storing it fails, calling this again only stores it.
 */
export async function performEffect<Tx>(setup: Setup<Tx>, job: Job): Promise<void> {
  const handler = setup.definition.handlers.get(job.handler);
  const claimed = job.task;
  if (!claimed || !handler || handler.kind === 'origin') return;

  const inUnit = <Result>(subject: Job, work: (unit: Unit<Tx>) => Promise<Result>): Promise<Result> =>
    setup.database.transaction(
      async (session) => {
        const unit = await openUnit(setup, session, [subject]);
        startSpan(unit, handler, subject);
        const result = await work(unit);
        if (typeof result === 'string') unit.report(subject, workOf(handler, subject), result);
        unit.flush();
        return result;
      },
      { timeoutMs: setup.handlerTimeoutMs, lockTimeoutMs: 2000 },
    );

  if (!job.answer || job.failure) {
    const began = performance.now();
    const errand = await inUnit(job, (unit) => commitIntent(unit, handler, job, claimed));
    if (typeof errand === 'string') return;
    job.answer = await runErrand(setup, job, errand, performance.now() - began, (answer) => {
      const late = { ...job, failure: undefined, span: undefined };
      // If this is lost, the lookup or a person finds the same answer.
      inUnit(late, (unit) => recordAnswer(unit, handler, late, claimed, answer)).catch(() => {});
    });
  }
  const { answer } = job;
  try {
    await inUnit(job, (unit) => recordAnswer(unit, handler, job, claimed, answer));
  } catch (error) {
    // The next try must store the answer again, which says more than the failure that was drawn from it.
    job.failure = undefined;
    throw error;
  }
}

/**
 * Returns the errand to run, or the name of what was done instead. It goes by the task as it was
 * claimed, so that a commit whose reply was lost does not count as a call that was made.
 */
async function commitIntent<Tx>(
  unit: Unit<Tx>,
  handler: EffectHandler,
  job: Job,
  claimed: Task,
): Promise<Errand | string> {
  const task = unit.tasks.stillHeld(claimed);
  if (!task) return 'skip';
  if (job.failure) return recordFailure(unit, handler, job, job.failure, task);

  const expiresAt = unit.now + timingOf(handler).timeoutMs;
  const leased = { ...claimed, dueAt: expiresAt + LEASE_GRACE_MS };
  if (job.kind === 'reverse') {
    unit.tasks.put(leased);
    return errandOf(unit, handler, job, 'reverse');
  }
  if (claimed.callExpiresAt !== null && !claimed.callAgain) {
    if (!handler.options.effect?.lookup) {
      return bury(unit, handler, job, task, unknownOutcome('The process stopped during the call.'));
    }
    unit.tasks.put(leased);
    return errandOf(unit, handler, job, 'lookup');
  }
  if (claimed.callExpiresAt === null && (await abandonIfUndone(unit, handler, job))) return 'abandon';
  // The attempt is spent first, so that a call that kills the process cannot repeat for ever.
  unit.tasks.put({ ...leased, callExpiresAt: expiresAt, callAgain: false, attempts: claimed.attempts + 1 });
  return errandOf(unit, handler, job, 'call');
}
