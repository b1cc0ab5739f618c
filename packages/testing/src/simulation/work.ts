import type { Turn } from '@quadrille/core/internal/driver';
import type { Instance } from './instance.ts';
import { isSameJob, type JobName, type MoveOf } from './moves.ts';
import { workInWords } from './narrate.ts';
import type { Prepared } from './perform.ts';
import { jobsIn, type Service } from './service.ts';
import type { System } from './system.ts';

/** The jobs that an instance is about to do, and then those that its next records would make. */
export function workOptions(service: Service, instance: Instance): MoveOf<'work'>[] {
  const arriving = instance.deliverable.map((delivery) => service.jobsOf(delivery).slice(0, 1));
  return [...instance.turns.map(jobsIn), ...arriving]
    .filter((jobs) => jobs.length > 0)
    .map((jobs) => ({ kind: 'work', participant: service.name, instance: instance.number, jobs }));
}

/**
 * Delivers the records of these jobs, if they have yet to arrive, and lets the instance do the first
 * piece of work that has any of them. The dispatcher decides what else is in it, and may have none ready.
 */
export async function prepareWork(system: System, move: MoveOf<'work'>): Promise<Prepared | undefined> {
  const service = system.services.get(move.participant);
  const isWanted = (jobs: readonly JobName[]): boolean =>
    jobs.some((job) => move.jobs.some((wanted) => isSameJob(job, wanted)));
  const readyIn = ({ turns }: Instance): Turn | undefined => turns.find((turn) => isWanted(jobsIn(turn)));
  for (const instance of service?.awake(move.instance) ?? []) {
    const records = instance.deliverable.filter((delivery) => isWanted(service?.jobsOf(delivery) ?? []));
    if (!readyIn(instance)) {
      if (records.length === 0) continue;
      await instance.deliver(records);
      await instance.doRoutine();
    }
    return workOn(system, instance, () => readyIn(instance), move.turns ?? Infinity);
  }
  return undefined;
}

function workOn(system: System, instance: Instance, ready: () => Turn | undefined, most: number): Prepared {
  /** The last turn that was more than the crash guard's. */
  let telling: Turn | undefined;
  const after = ({ purpose }: Turn): Turn | undefined =>
    instance.driven.turns.find((turn) => turn.purpose === purpose);
  return {
    async run() {
      for (let turn = ready(), left = most; turn && left > 0 && !instance.isFrozen;) {
        if (turn.kind !== 'statement') [telling, left] = [turn, left - 1];
        await instance.take(turn);
        // A job that the guard suspects comes back as another piece of work, in isolation.
        turn = after(turn) ?? (telling ? undefined : ready());
      }
    },
    lines() {
      if (!telling) return [];
      const next = after(telling)?.kind;
      const isOver = next === undefined || next === 'statement';
      const failed = isOver && !system.saboteur.crashed && system.commits.length === 0;
      const end = isOver
        ? failed
          ? 'rolled-back'
          : 'done'
        : next === 'request'
          ? 'before-request'
          : 'before-commit';
      const handlers = system.services.get(instance.participant)?.handlers ?? [];
      return workInWords(instance.name, jobsIn(telling), system.commits, end, handlers);
    },
  };
}
