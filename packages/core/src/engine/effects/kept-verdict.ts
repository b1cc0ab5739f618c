import type { Handler } from '../../declare/definition.ts';
import type { Verdict } from '../../declare/outcome.ts';
import type { StoredVerdict } from '../../store/tasks.ts';
import { fromStoredVerdict, toStoredVerdict } from '../runners/stored-verdict.ts';
import { unknownOutcome } from './answer.ts';
import { effectOf } from './errand.ts';
import { bury, recordFailure } from '../unit/failure.ts';
import type { Failure, Job } from '../job.ts';
import type { Unit } from '../unit/unit.ts';

/** Parks a verdict that `record` or `abandon` failed on. Its retries go outside no more, and never give up. */
export function keepVerdict<Tx>(
  unit: Unit<Tx>,
  handler: Handler,
  job: Job,
  given: unknown,
  failure: Failure,
): string {
  const { tasks } = unit;
  const verdict = storableVerdict(handler, given);
  if (!verdict) {
    const held = tasks.heldBy(job);
    if (!held) return 'skip';
    if (effectOf(handler).canLookUp) return recordFailure(unit, handler, job, failure, held);
    const why = `The call's answer cannot be used: ${failure.cause.message}`;
    return bury(unit, handler, job, held, unknownOutcome(why));
  }
  // What did happen is true whoever holds the task now, and even if it has ended.
  const task = tasks.of(job).find(({ id }) => id === job.task?.id) ?? tasks.draft(job, 'call', job.envelope);
  return recordFailure(unit, handler, job, failure, {
    ...task,
    verdict,
    status: 'pending',
    deadLetterId: null,
    callExpiresAt: task.callExpiresAt ?? unit.now,
  });
}

export function keptVerdict<Tx>(unit: Unit<Tx>, handler: Handler, stored: StoredVerdict): Promise<Verdict> {
  return fromStoredVerdict(unit, effectOf(handler).verdicts?.[stored.outcome], stored);
}

/** Undefined if the verdict itself is what failed: it is none, or its data does not fit its event. */
function storableVerdict(handler: Handler, given: unknown): StoredVerdict | undefined {
  try {
    const verdict = given as Verdict;
    const event = effectOf(handler).verdicts?.[verdict.outcome];
    return event && toStoredVerdict(event, verdict);
  } catch {
    return undefined;
  }
}
