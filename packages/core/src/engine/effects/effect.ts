import type { Handler } from '../../declare/definition.ts';
import { recordAnswer, unknownOutcome } from './answer.ts';
import { effectOf, type Errand, errandOf, runErrand, timingOf } from './errand.ts';
import { bury, failureOf, recordFailure } from '../unit/failure.ts';
import { inUnit } from '../apply/in-unit.ts';
import { type Answer, type Intent, type Job, workOf } from '../job.ts';
import { keepVerdict, keptVerdict } from './kept-verdict.ts';
import type { Setup } from '../setup.ts';
import type { Unit } from '../unit/unit.ts';

/** Time to store an answer before another instance may take the task. */
const LEASE_GRACE_MS = 2000;

/**
 * Makes one call, lookup or reversal: commits the intent, goes outside with no transaction open,
 * then stores the answer. If storing it fails, calling this again only stores it.
 */
export async function performEffect<Tx>(setup: Setup<Tx>, job: Job): Promise<void> {
  const handler = setup.definition.handlers.get(job.handler);
  if (!job.task || !handler) return;

  if (!job.answer) {
    const began = setup.timers.elapsed();
    const errand = await inTransaction(setup, handler, job, (unit) => commitIntent(unit, handler, job));
    if (typeof errand === 'string') return;
    job.answer = await runErrand(setup, job, errand, setup.timers.elapsed() - began, (answer) => {
      const late: Job = { ...job, failure: undefined, span: undefined };
      void storeAnswer(setup, handler, late, answer)
        .catch((error: unknown) =>
          storeAnswer(setup, handler, { ...late, failure: failureOf(error) }, answer),
        )
        // If this is lost, the lookup or a person finds the same answer.
        .catch(() => {});
    });
  }
  await storeAnswer(setup, handler, job, job.answer);
}

async function storeAnswer<Tx>(setup: Setup<Tx>, handler: Handler, job: Job, answer: Answer): Promise<void> {
  const { failure } = job;
  try {
    await inTransaction(setup, handler, job, async (unit) => {
      if (!failure) return recordAnswer(unit, handler, job, answer);
      if (answer.kind === 'verdict' && effectOf(handler).verdicts)
        return keepVerdict(unit, handler, job, answer.verdict, failure);
      const task = unit.tasks.heldBy(job);
      return task ? recordFailure(unit, handler, job, failure, task) : 'skip';
    });
  } catch (error) {
    // The next try must store the answer again, which says more than the failure that was drawn from it.
    job.failure = failure;
    throw error;
  }
}

function inTransaction<Tx, Result>(
  setup: Setup<Tx>,
  handler: Handler,
  job: Job,
  work: (unit: Unit<Tx>) => Promise<Result>,
): Promise<Result> {
  return setup.database.transaction(
    (session) =>
      inUnit(setup, session, [job], async (unit) => {
        unit.startSpan(handler, job);
        const result = await work(unit);
        if (typeof result === 'string') unit.report(job, workOf(handler, job), result);
        return result;
      }),
    { timeoutMs: setup.handlerTimeoutMs, lockTimeoutMs: 2000 },
  );
}

/** Returns the errand to run, or the name of what was done instead. */
async function commitIntent<Tx>(unit: Unit<Tx>, handler: Handler, job: Job): Promise<Errand | string> {
  const stored = unit.tasks.heldBy(job);
  if (!stored) return 'skip';
  // An intent of this job's own, whose commit was never acknowledged, led to no call.
  const unused = job.intents?.find(({ expiresAt }) => expiresAt === Math.round(stored.callExpiresAt ?? 0));
  const task = { ...stored, ...unused?.before };
  if (job.failure) return recordFailure(unit, handler, job, job.failure, task);
  if (task.verdict) {
    job.answer = { kind: 'verdict', verdict: await keptVerdict(unit, handler, task.verdict) };
    return recordAnswer(unit, handler, job, job.answer);
  }

  const expiresAt = Math.round(unit.now + timingOf(handler).timeoutMs);
  const leased = { ...task, dueAt: expiresAt + LEASE_GRACE_MS };
  if (job.kind === 'reverse') {
    unit.tasks.put(leased);
    return errandOf(unit, handler, job, 'reverse');
  }
  const { attempts, callExpiresAt, callAgain } = task;
  if (callExpiresAt !== null && !callAgain) {
    if (!effectOf(handler).canLookUp) {
      return bury(unit, handler, job, task, unknownOutcome('The process stopped during the call.'));
    }
    unit.tasks.put(leased);
    return errandOf(unit, handler, job, 'lookup');
  }
  if (callExpiresAt === null && (await effectOf(handler).abandonIfRecalled(unit, job))) return 'abandon';
  const intent: Intent = { expiresAt, before: { attempts, callExpiresAt, callAgain } };
  job.intents = [intent, ...(job.intents ?? [])];
  // The attempt is spent first, so that a call that kills the process cannot repeat for ever.
  unit.tasks.put({ ...leased, callExpiresAt: expiresAt, callAgain: false, attempts: attempts + 1 });
  return errandOf(unit, handler, job, 'call');
}
