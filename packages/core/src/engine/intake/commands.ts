import { findDeadLetters } from '../../store/due.ts';
import type { Task } from '../../store/tasks.ts';
import type { IncomingRecord } from '../../transport/transport.ts';
import type { Command } from '../../wire/journal.ts';
import type { Setup } from '../setup.ts';
import { runnerOf } from '../runners/runners.ts';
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
  const handler = unit.setup.definition.handlers.get(task.handler);
  const discarding = type === 'discard' && handler ? runnerOf(handler).onDiscard?.(unit, task) : undefined;
  if (type === 'redrive') unit.tasks.put({ ...revived, callAgain: task.callExpiresAt !== null });
  else if (discarding === 'not-called') unit.tasks.put({ ...revived, callExpiresAt: null });
  else if (!discarding) unit.tasks.put({ ...task, status: 'discarded', lane: null, callExpiresAt: null });

  unit.output.note({
    type: type === 'redrive' ? 'redriven' : discarding === 'refuse' ? 'discard-refused' : 'discarded',
    ...unit.tasks.about(task, record),
    deadLetterId,
    requestedBy,
  });
}
