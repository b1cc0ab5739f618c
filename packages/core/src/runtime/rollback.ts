import type { Setup } from '../engine/setup.ts';
import { Unit } from '../engine/unit/unit.ts';
import { expectLater, HANDLER_MISSING, readUnclaimed } from '../store/roster.ts';
import type { Key } from '../store/states.ts';
import type { Loop } from '../timing.ts';

/** An instance that had the handler would have claimed its work by then. */
const OVERDUE_MS = 5000;
const EVERY_MS = { watching: 2000, idle: 60_000 };

/** Reports as stuck the work that is parked for a later release's handlers, when no instance takes it up. */
export function watchingLaterHandlers<Tx>(setup: Setup<Tx>, hasAny: boolean): Loop {
  const { database, definition, log, timers } = setup;
  const loop = timers.loop(async () => {
    try {
      const later = await expectLater(database, definition);
      if (later.length === 0) return EVERY_MS.idle;
      const keys = await readUnclaimed(database, definition.name, later, OVERDUE_MS);
      if (keys.length === 0) return EVERY_MS.watching;
      await report(setup, keys);
      const steps = [...new Set(keys.map(({ handler }) => handler))];
      log.warn({ steps, sagas: keys.length }, 'work waits for a release that has its handler');
      return 100;
    } catch (error) {
      log.debug({ err: error }, 'could not look for work of a later release');
      return EVERY_MS.watching;
    }
  });
  loop.wake(hasAny ? 0 : EVERY_MS.idle);
  return loop;
}

/** The tasks stay due. Having a cause, each is reported as recovered once it is done. */
function report<Tx>(setup: Setup<Tx>, keys: readonly Key[]): Promise<void> {
  return setup.database.transaction(async (session) => {
    const unit = await Unit.open(setup, session, keys);
    const nextAt = new Date(unit.now).toISOString();
    for (const task of keys.flatMap((key) => unit.tasks.of(key))) {
      if (task.status !== 'pending' || task.dueAt > unit.now || task.cause?.kind === HANDLER_MISSING)
        continue;
      const message = `No instance with the handler "${task.handler}" has taken this up. Deploy the release that has it again; or, to remove it, one in which it is retired.`;
      const cause = { kind: HANDLER_MISSING, message };
      unit.tasks.put({ ...task, cause });
      unit.output.note({
        type: 'retry',
        ...unit.tasks.about(task),
        attempt: task.attempts,
        nextAt,
        stuck: true,
        cause,
      });
    }
    unit.flush();
  });
}
