import { modelOf } from '../../kinds/kinds.ts';
import { type Job, workOf } from '../job.ts';
import type { Act } from '../runners/action.ts';
import { runnerOf } from '../runners/runners.ts';
import { recordFailure } from '../unit/failure.ts';
import type { Unit } from '../unit/unit.ts';
import { isOfLaterVersion, leftToLaterRelease } from './later-version.ts';

/**
 * Settles every job that needs none of its handler's code: a duplicate, one that must wait behind a
 * parked event, one whose failure is to be stored. For any other it returns what is left to do.
 */
export async function admit<Tx>(unit: Unit<Tx>, job: Job): Promise<Act<Tx> | undefined> {
  const { tasks } = unit;
  const handler = unit.setup.definition.handlers.get(job.handler);
  if (!handler) return void queue(unit, job, true);

  const settled = (action: string): undefined => {
    unit.report(job, workOf(handler, job), action);
  };
  const task = tasks.heldBy(job);
  if (job.task ? !task : isParked(unit, job)) return settled('skip');

  const left = isOfLaterVersion(handler, job) && (await leftToLaterRelease(unit, handler, job));
  const action = left || (await runnerOf(handler).decide(unit, job));
  if (action.kind === 'skip') {
    action.finish?.();
    if (task) tasks.remove(task, 'recovered', job.record);
    return settled('skip');
  }
  if (!task && modelOf(handler.declaration).keepsOrder && queue(unit, job, false)) return settled('queue');

  unit.startSpan(handler, job);
  if (action.kind === 'fail') {
    job.failure = action.failure;
    action.finish?.();
  }
  if (job.failure) return settled(recordFailure(unit, handler, job, job.failure, task));
  return action.kind === 'act' ? action : undefined;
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
