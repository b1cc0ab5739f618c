import type { Setup } from '../engine/setup.ts';
import { Unit } from '../engine/unit/unit.ts';
import { moveHorizon, prune, readOrphans } from '../store/prune.ts';
import type { Key } from '../store/states.ts';

/** Forgets one batch of what is older than `ageMs`. True if there may be more. */
export async function pruneOnce<Tx>(setup: Setup<Tx>, ageMs: number): Promise<boolean> {
  const { database, definition } = setup;
  const horizon = await moveHorizon(database, definition.name, ageMs);
  const orphans = await readOrphans(database, definition.name, horizon);
  if (orphans.length > 0) await buryOrphans(setup, orphans);
  return (await prune(database, definition, horizon)) || orphans.length > 0;
}

/** Work that a removed handler had begun is neither kept for ever nor dropped: a person decides. */
function buryOrphans<Tx>(setup: Setup<Tx>, keys: readonly Key[]): Promise<void> {
  return setup.database.transaction(async (session) => {
    const unit = await Unit.open(setup, session, keys);
    for (const task of keys.flatMap((key) => unit.tasks.of(key))) {
      if (task.status !== 'pending') continue;
      const message = `No instance has the handler "${task.handler}" any more. Declare it again with "retired: true" and redrive this, or discard it.`;
      const dead = { deadLetterId: setup.newId(), cause: { kind: 'handler-gone', message } };
      unit.tasks.put({ ...task, ...dead, status: 'dead' });
      unit.output.note({ type: 'dead-letter', ...unit.tasks.about(task), ...dead, attempts: task.attempts });
    }
    unit.flush();
  });
}
