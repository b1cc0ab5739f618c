import type { Handler } from '../../declare/definition.ts';
import { SagaSpan } from '../../telemetry/tracing.ts';
import { recordFailure } from '../unit/failure.ts';
import { type Job, workOf } from '../job.ts';
import { type OriginDetail, planOrigin } from '../runners/origin.ts';
import type { Plan } from '../runners/action.ts';
import { planReaction } from '../runners/reaction.ts';
import { planStep } from '../runners/step/runner.ts';
import { StepRow } from '../runners/step/row.ts';
import type { Unit } from '../unit/unit.ts';

export type Action<Tx> = Extract<Plan<Tx>, { kind: 'act' }>;

/**
 * Settles every job that needs none of its handler's code: a duplicate, one that must wait behind a
 * parked event, one whose failure is to be stored. For any other it returns what is left to do.
 */
export function admit<Tx>(unit: Unit<Tx>, job: Job): Action<Tx> | undefined {
  const { tasks } = unit;
  const handler = unit.setup.definition.handlers.get(job.handler);
  if (!handler) return void queue(unit, job, true);

  const settled = (action: string): undefined => {
    unit.report(job, workOf(handler, job), action);
  };
  const task = tasks.heldBy(job);
  if (job.task ? !task : isParked(unit, job)) return settled('skip');

  const plan = planOf(unit, handler, job);
  if (plan.kind === 'skip') {
    plan.finish?.();
    if (task) tasks.remove(task, 'recovered', job.record);
    return settled('skip');
  }
  if (!task && queue(unit, job, false)) return settled('queue');

  startSpan(unit, handler, job);
  if (plan.kind === 'fail') job.failure = plan.failure;
  if (job.failure) return settled(recordFailure(unit, handler, job, job.failure, task));
  return plan.kind === 'act' ? plan : undefined;
}

export function startSpan<Tx>(unit: Unit<Tx>, handler: Handler, job: Job): void {
  const participant = unit.setup.definition.name;
  const parent = job.envelope?.traceparent ?? unit.state<OriginDetail>(job)?.detail?.traceparent;
  job.span ??= new SagaSpan(`${participant} ${handler.name} ${workOf(handler, job)}`, parent, {
    'quadrille.participant': participant,
    'quadrille.handler': handler.name,
    'quadrille.saga_id': job.sagaId,
    'messaging.message.id': job.envelope?.id,
  });
}

function planOf<Tx>(unit: Unit<Tx>, handler: Handler, job: Job): Plan<Tx> {
  if (handler.kind === 'step') return planStep(new StepRow(unit, handler, job));
  return handler.kind === 'origin' ? planOrigin(unit, handler, job) : planReaction(unit, handler, job);
}

function isParked<Tx>({ tasks }: Unit<Tx>, job: Job): boolean {
  return tasks.of(job).some((task) => task.kind === job.kind && task.envelope?.id === job.envelope?.id);
}

/**
 * Parks an event behind an earlier one of its saga and topic, if there is one. `always` is for a
 * handler that only a newer instance has: this one holds the partition, so it must hand the event on.
 */
function queue<Tx>(unit: Unit<Tx>, job: Job, always: boolean): boolean {
  const { tasks } = unit;
  const lane = job.record?.topic;
  if (lane === undefined) return false;
  const behind = tasks.of(job).some((task) => task.lane === lane);
  if (!behind && !always) return false;
  tasks.put(
    { ...tasks.draft(job, 'event', job.envelope), lane, status: behind ? 'queued' : 'pending' },
    job.record,
  );
  return true;
}
