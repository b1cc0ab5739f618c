import { type Handler, isOrigin } from '../../declare/definition.ts';
import { modelOf } from '../../kinds/kinds.ts';
import { latestVersionOf } from '../../kinds/versions.ts';
import {
  CLAIMABLE,
  type Claimant,
  claimTasks,
  type Queue,
  QUEUES,
  readOverdue,
  readUpcoming,
  type Upcoming,
} from '../../store/due.ts';
import type { Job } from '../job.ts';
import type { Setup } from '../setup.ts';

/** Where a job that has fallen due comes from: one of its handler's queues of tasks, or its deadlines. */
export type Source = Queue | 'deadline';

export interface DueJob extends Job {
  readonly source: Source;
}

export interface Capacity {
  /** How many more of this handler's jobs the caller can take from this source. */
  room(handler: string, source: Source): number;
  /** The task ids, or for deadlines the saga ids, that the caller has and has not finished. */
  inHand(handler: string, what: 'task' | 'deadline'): readonly string[];
}

export interface Due {
  readonly jobs: DueJob[];
  /** Milliseconds until more may be due. Zero or less if something was due; Infinity if nothing is set. */
  readonly nextIn: number;
}

/** Claims the tasks, and finds the deadlines, whose time has come. */
export async function takeDue<Tx>({ database, definition }: Setup<Tx>, capacity: Capacity): Promise<Due> {
  const participant = definition.name;
  const handlers = [...definition.handlers.values()].map(claimantOf);
  const upcoming = await readUpcoming(database, participant, handlers);
  const jobs: DueJob[] = [];
  for (const { handler, deadline: deadlineIn, ...tasksIn } of upcoming) {
    const known = handlers.find(({ name }) => name === handler);
    if (!known) continue;
    const room = new Map(QUEUES.map((queue) => [queue, Math.max(0, capacity.room(handler, queue))]));
    // They share the room, so whichever has been due for longer goes first.
    const due = CLAIMABLE.filter((status) => (tasksIn[status] ?? 1) <= 0);
    for (const status of due.toSorted((a, b) => Number(tasksIn[a]) - Number(tasksIn[b]))) {
      const inHand = capacity.inHand(handler, 'task');
      for (const { task, queue, record } of await claimTasks(
        database,
        participant,
        known,
        status,
        room,
        inHand,
      )) {
        room.set(queue, (room.get(queue) ?? 1) - 1);
        jobs.push({
          sagaId: task.sagaId,
          ask: task.ask,
          handler,
          kind: task.kind,
          envelope: task.envelope ?? undefined,
          record,
          task,
          source: queue,
        });
      }
    }

    const deadlines = (deadlineIn ?? 1) <= 0 ? capacity.room(handler, 'deadline') : 0;
    if (deadlines <= 0) continue;
    const overdue = await readOverdue(
      database,
      participant,
      known,
      deadlines,
      capacity.inHand(handler, 'deadline'),
    );
    for (const sagaId of overdue) jobs.push({ sagaId, handler, kind: 'deadline', source: 'deadline' });
  }
  return { jobs, nextIn: soonestOf(upcoming) };
}

/** As `nextIn`, with nothing claimed. */
export async function nextDueIn<Tx>({ database, definition }: Setup<Tx>): Promise<number> {
  return soonestOf(
    await readUpcoming(database, definition.name, [...definition.handlers.values()].map(claimantOf)),
  );
}

function soonestOf(upcoming: readonly Upcoming[]): number {
  return Math.min(
    ...upcoming.flatMap(({ pending, reserved, deadline }) =>
      [pending, reserved, deadline].map((ms) => ms ?? Infinity),
    ),
  );
}

function claimantOf(handler: Handler): Claimant & { latestVersion: number } {
  return {
    name: handler.name,
    flowVersion: isOrigin(handler) ? handler.flow.version : 0,
    reminds: modelOf(handler.declaration).remindAfterMs !== undefined,
    latestVersion: latestVersionOf(modelOf(handler.declaration)),
  };
}
