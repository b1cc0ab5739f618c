import type { StepHandler } from '../../../declare/definition.ts';
import { type Verdict, verdicts } from '../../../declare/outcome.ts';
import type { StoredVerdict, Task } from '../../../store/tasks.ts';
import type { Job } from '../../job.ts';
import type { Unit } from '../../unit/unit.ts';
import { type Action, leave, SKIP } from '../action.ts';
import type { Answering, Give } from '../runner.ts';
import { fromStoredVerdict, toStoredVerdict } from '../stored-verdict.ts';
import { applyOutcome, misuse } from './forward.ts';
import { isLeftOut, leavesOut } from './left-out.ts';
import { resolve } from './resolve.ts';
import { StepRow } from './row.ts';

// A verdict that comes before its step waits is a task. It falls due when the step moves, or else when it expires.

/** Applies a verdict as `resolve` does, or keeps it if the step has not run. */
export async function answer<Tx>(
  unit: Unit<Tx>,
  handler: StepHandler,
  job: Job,
  give: Give,
  isEnding: boolean,
): Promise<Answering> {
  const row = new StepRow(unit, handler, job);
  const { keepAnswersMs } = handler.declaration;
  if (keepAnswersMs === undefined)
    throw misuse(row, 'keeps no early answers. Give it "early", or call resolve() in place of answer().');
  if (row.earlyAnswer()) return 'too-late';
  if (row.state.status !== 'idle') return resolve(unit, handler, job, () => give(verdicts), isEnding);
  if (await isLeftOut(row)) return 'too-late';

  const given = (await give(verdicts)) as Verdict | undefined;
  const event = given && eventOf(handler, given);
  if (!event) {
    throw given?.outcome === 'refused'
      ? misuse(row, 'refused, but declares no "refuses" event. Add one.')
      : misuse(row, 'was answered with no verdict. Return succeed(…) or refuse(…).');
  }
  const verdict = toStoredVerdict(event, given);
  unit.tasks.put({ ...unit.tasks.draft(job, 'answer', undefined), verdict, dueAt: unit.now + keepAnswersMs });
  row.note('answer-kept');
  unit.report(job, 'answer', 'keep');
  return 'kept';
}

/** Skips an event. If it shows that the step will never run, a kept verdict falls due, with the event as its reason. */
export function passingOver<Tx>(row: StepRow<Tx>): Action<Tx> {
  const { unit, job, state } = row;
  const kept = state.status === 'idle' && row.earlyAnswer();
  if (!kept || kept.cause || kept.envelope || !job.envelope || !leavesOut(row, job.envelope)) return SKIP;
  const finish = (): void => {
    unit.tasks.remove(kept);
    unit.tasks.put({ ...unit.tasks.draft(job, 'answer', job.envelope), verdict: kept.verdict });
  };
  return { kind: 'skip', finish };
}

/** Applies a kept verdict, or says that it never will be. */
export async function takingUp<Tx>(row: StepRow<Tx>, task: Task): Promise<Action<Tx>> {
  const { unit, handler, job, state } = row;
  const { early } = handler.options;
  if (job.failure) return { kind: 'fail', failure: job.failure };
  const stored = task.verdict as StoredVerdict;
  const event = eventOf(handler, stored);
  if (!early || !event) {
    const lacking = early ? 'refuses' : 'early';
    return leave(
      `Step "${handler.name}" has a kept answer, and no "${lacking}" in this release. Declare it again.`,
    );
  }

  const verdict = await fromStoredVerdict(unit, event, stored);
  if (state.status === 'waiting')
    return { kind: 'act', finish: () => (unit.tasks.remove(task), applyOutcome(row, verdict)) };
  const mayYetRun = state.status === 'idle' && !task.envelope && !(await isLeftOut(row));
  const cause = mayYetRun ? 'expired' : 'too-late';
  return {
    kind: 'act',
    invoke: { input: {}, one: (context) => early.unused({ ...context, verdict, cause }) },
    finish: () => (row.note('answer-unused'), 'unused'),
  };
}

function eventOf(
  { options }: StepHandler,
  { outcome }: { outcome: string },
): StepHandler['options']['refuses'] {
  return outcome === 'succeeded' ? options.succeeds : outcome === 'refused' ? options.refuses : undefined;
}
