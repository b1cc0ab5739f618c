import { findDeadLetters } from '../../store/due.ts';
import type { Task } from '../../store/tasks.ts';
import type { IncomingRecord } from '../../transport/transport.ts';
import type { Command } from '../../wire/journal.ts';
import type { Setup } from '../setup.ts';
import type { StepDetail } from '../runners/step/row.ts';
import { Unit } from '../unit/unit.ts';

/** Redrives or discards dead letters, in one transaction. A command that comes again finds none, and does nothing. */
export async function applyCommands<Tx>(setup: Setup<Tx>, commands: readonly Command[]): Promise<void> {
  const ids = commands.map(({ deadLetterId }) => deadLetterId);
  const found = await findDeadLetters(setup.database, setup.definition.name, ids);
  if (found.length === 0) return;
  const letters = new Map(found.map((letter) => [letter.task.deadLetterId, letter]));
  await setup.database.transaction(async (session) => {
    const unit = await Unit.open(
      setup,
      session,
      found.map(({ task }) => task),
    );
    for (const command of commands) {
      const letter = letters.get(command.deadLetterId);
      const task =
        letter &&
        unit.tasks
          .of(letter.task)
          .find((each) => each.deadLetterId === command.deadLetterId && each.status === 'dead');
      if (task) obey(unit, command, task, letter.record);
    }
    unit.flush();
  });
}

function obey<Tx>(
  unit: Unit<Tx>,
  { type, deadLetterId, requestedBy }: Command,
  task: Task,
  record: IncomingRecord | undefined,
): void {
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

  unit.output.note({
    type: type === 'redrive' ? 'redriven' : 'discarded',
    ...unit.tasks.about(task, record),
    deadLetterId,
    requestedBy,
  });
}
