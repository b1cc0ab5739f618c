import type { Handler } from '../declare/definition.ts';
import { claimTasks, readOverdue, readUpcoming } from '../store/due.ts';
import type { Job } from './job.ts';
import type { Setup } from './setup.ts';

export interface Appetite {
  /** How many more of this handler's tasks, or deadlines, the caller can take. */
  room(handler: string, what: 'task' | 'deadline'): number;
  /** The task ids, or for deadlines the saga ids, that the caller has and has not finished. */
  inHand(handler: string, what: 'task' | 'deadline'): readonly string[];
}

export interface Due {
  readonly jobs: Job[];
  /** Milliseconds until more may be due. Zero or less if something was due; Infinity if nothing is set. */
  readonly nextIn: number;
}

/** Claims the tasks, and finds the deadlines, whose time has come. */
export async function takeDue<Tx>({ database, definition }: Setup<Tx>, appetite: Appetite): Promise<Due> {
  const participant = definition.name;
  const handlers = [...definition.handlers.values()].map(versionOf);
  const upcoming = await readUpcoming(database, participant, handlers);
  const jobs: Job[] = [];
  for (const { handler, task: taskIn, deadline: deadlineIn } of upcoming) {
    const tasks = (taskIn ?? 1) <= 0 ? appetite.room(handler, 'task') : 0;
    const claimed =
      tasks > 0
        ? await claimTasks(database, participant, handler, tasks, appetite.inHand(handler, 'task'))
        : [];
    for (const { task, record } of claimed) {
      jobs.push({
        sagaId: task.sagaId,
        handler,
        kind: task.kind,
        envelope: task.envelope ?? undefined,
        record,
        task,
      });
    }

    const origin = handlers.find(({ name }) => name === handler);
    const deadlines = (deadlineIn ?? 1) <= 0 ? appetite.room(handler, 'deadline') : 0;
    if (!origin || deadlines <= 0) continue;
    const overdue = await readOverdue(
      database,
      participant,
      origin,
      deadlines,
      appetite.inHand(handler, 'deadline'),
    );
    for (const sagaId of overdue) jobs.push({ sagaId, handler, kind: 'deadline' });
  }
  return {
    jobs,
    nextIn: Math.min(...upcoming.flatMap(({ task, deadline }) => [task ?? Infinity, deadline ?? Infinity])),
  };
}

function versionOf(handler: Handler): { name: string; flowVersion: number } {
  return { name: handler.name, flowVersion: handler.kind === 'origin' ? handler.flow.version : 0 };
}
