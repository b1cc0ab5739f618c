import { findDeadLetter } from '../store/due.ts';
import type { Command } from '../wire/journal.ts';
import type { Setup } from './setup.ts';
import type { StepDetail } from './step-row.ts';
import { Unit } from './unit.ts';

/** Redrives or discards a dead letter. A command that comes again finds none, and does nothing. */
export async function applyCommand<Tx>(
  setup: Setup<Tx>,
  { type, deadLetterId, requestedBy }: Command,
): Promise<void> {
  const found = await findDeadLetter(setup.database, setup.definition.name, deadLetterId);
  if (!found) return;
  await setup.database.transaction(async (session) => {
    const unit = await Unit.open(setup, session, [found.task]);
    const task = unit.tasks
      .of(found.task)
      .find((each) => each.deadLetterId === deadLetterId && each.status === 'dead');
    if (!task) return;

    const revived = {
      ...task,
      status: 'pending',
      dueAt: unit.now,
      attempts: 0,
      deferrals: 0,
      deadLetterId: null,
    } as const;
    if (type === 'redrive') unit.tasks.put({ ...revived, callAgain: task.callExpiresAt !== null });
    // Discarding a call says that it never happened, which lets an undo that was waiting finish.
    else if (task.kind === 'call' && unit.state<StepDetail>(task)?.detail?.owed === 'undo') {
      unit.tasks.put({ ...revived, callExpiresAt: null });
    } else unit.tasks.put({ ...task, status: 'discarded', lane: null, callExpiresAt: null });

    const about = unit.tasks.about(task, found.record);
    unit.output.note({
      type: type === 'redrive' ? 'redriven' : 'discarded',
      ...about,
      deadLetterId,
      requestedBy,
    });
    unit.flush();
  });
}
