import type { StepHandler } from '../../../declare/definition.ts';
import type { MaybePromise } from '../../../declare/handler.ts';
import { covers } from '../../../kinds/join.ts';
import { decideStep, stepRoleOf } from '../../../kinds/step/decide.ts';
import { HANDLER_MISSING, LATER_RELEASE } from '../../../store/roster.ts';
import type { Task } from '../../../store/tasks.ts';
import type { Work } from '../../../telemetry/activity.ts';
import { type Job, workOf } from '../../job.ts';
import { isUnreadable } from '../../unit/failure.ts';
import type { Unit } from '../../unit/unit.ts';
import { type Action, SKIP, tooOld } from '../action.ts';
import type { Runner } from '../runner.ts';
import { actionFor } from './actions.ts';
import { answer, passingOver, takingUp } from './early.ts';
import { stepEffect } from './effect.ts';
import { timingOut } from './forward.ts';
import { beganBeforeStep } from './left-out.ts';
import { reminding } from './reminders.ts';
import { resolve } from './resolve.ts';
import { schemasIn, StepRow } from './row.ts';
import { soleAsksOf, withoutAsk } from './served.ts';

const ASK_THE_ORIGIN =
  'It was sent before the pruning horizon, so it may have been handled already. If its saga has ended, discard this. If not, redrive it: the saga waits for it.';

export function stepRunner(handler: StepHandler): Runner {
  const { runMany, undo, confirm, confirmMany } = handler.options;
  const setForms: Partial<Record<Work, unknown>> = {
    run: runMany,
    undo: undo?.runMany,
    confirm: confirmMany,
  };
  return {
    decide(unit, job) {
      const { serves, flow } = handler.declaration;
      // Two flows may send the same command, and each has a step of its own to serve it.
      if (serves && (job.envelope?.flow ?? flow.name) !== flow.name) return SKIP;
      return serves && !job.ask ? withoutAsk(unit, handler, job) : decide(new StepRow(unit, handler, job));
    },
    soleAsksOf: handler.declaration.serves && ((...where) => soleAsksOf(handler, ...where)),
    hasSetForm: (job) => setForms[workOf(handler, job)] !== undefined,
    isBookkeeping: (job) => !confirm && job.kind === 'event' && workOf(handler, job) === 'confirm',
    effect: stepEffect(handler),
    schemasIn,
    onDiscard: (unit, task) => onDiscard(unit, handler, task),
    resolve: (unit, job, verdict, holder) => resolve(unit, handler, job, verdict, isDeciding(holder)),
    answer: (unit, job, give, holder) => answer(unit, handler, job, give, isDeciding(holder)),
  };
}

function isDeciding<Tx>(holder: Unit<Tx> | undefined): boolean {
  return holder !== undefined && !holder.isReminding;
}

/** Asks the transition function about an event, a timeout or a debt. */
function decide<Tx>(row: StepRow<Tx>): MaybePromise<Action<Tx>> {
  const { unit, handler, job, state, flowVersion } = row;
  const { declaration } = handler;
  // An answer that came in time ends the wait, and its own task is tried until it has.
  if (job.kind === 'timeout') return row.earlyAnswer() ? SKIP : timingOut(row);
  if (job.kind === 'answer' && job.task) return takingUp(row, unit.tasks.heldBy(job) ?? job.task);
  if (job.kind === 'remind') return reminding(row);
  if (job.kind === 'resume') return actionFor(row, decideStep(declaration, state, { kind: 'resume' }));

  const event = job.envelope?.type ?? '';
  const role = stepRoleOf(declaration, event);
  if (beganBeforeStep(row, row.sagaStart)) return passingOver(row);
  const decision = decideStep(declaration, state, { kind: 'event', event, flowVersion });
  // A plan waits for the answer to its undo, and a step that was pruned has nothing left to undo.
  const isOwedAnswer = declaration.serves && role === 'undo';
  // A topic that a join has gained is read from its start, and those old sagas never waited for it.
  const isAwaited = declaration.on.some((part) => part.event === event && covers(part, flowVersion));
  // From the pivot on, nothing else can move its saga, so a redrive says that it has not run.
  // Work that only waited for another release has yet to be judged.
  const cause = job.task?.cause?.kind;
  const isVouchedFor = declaration.phase && cause && ![HANDLER_MISSING, LATER_RELEASE].includes(cause);
  if (decision.action !== 'skip' && row.mayBePruned && !isOwedAnswer && !isVouchedFor)
    return isAwaited || role === 'halt' ? tooOld(job, declaration.phase && ASK_THE_ORIGIN) : SKIP;
  if (role === 'trigger' && state.status === 'blocked') {
    // Its saga may have been cancelled only because nobody could read this.
    if (job.failure && isUnreadable(job.failure.cause)) return { kind: 'fail', failure: job.failure };
    if (decision.action === 'skip') return { kind: 'skip', finish: () => row.note('blocked') };
  }
  return decision.action === 'skip' ? passingOver(row) : actionFor(row, decision);
}

function onDiscard<Tx>(
  unit: Unit<Tx>,
  handler: StepHandler,
  task: Task,
): 'refuse' | 'not-called' | undefined {
  if (task.kind === 'remind' || task.kind === 'answer') return undefined;
  const job: Job = { ...task, envelope: task.envelope ?? undefined };
  const { status, owed } = new StepRow(unit, handler, job).state;
  // Discarding a call says that it never happened, which lets an undo that was waiting finish.
  if (!handler.declaration.phase) return task.kind === 'call' && owed === 'undo' ? 'not-called' : undefined;
  // It may be a repeat, which nothing else could close.
  if (task.cause?.kind === 'too-old') return undefined;
  // No deadline is left to free the saga. A record that names no flow is of no saga.
  const isAwaited =
    status === 'idle' ? task.envelope?.flow !== undefined : status === 'waiting' || status === 'calling';
  return isAwaited ? 'refuse' : undefined;
}
