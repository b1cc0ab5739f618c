import type { Note } from '@quadrille/core';
import type { Queryable } from '@quadrille/core/internal/database';
import type { Topology } from '@quadrille/core/internal/flows';
import { causePattern } from '@quadrille/core/internal/observe';
import { iso } from '../sql.ts';

/** A task's notes arrive in order, so a dead letter is always stored before the note that closes it. */
export async function saveDeadLetters(
  database: Queryable,
  { renamed }: Topology,
  notes: readonly Note[],
): Promise<void> {
  const opened = notes
    .filter((note) => note.type === 'dead-letter')
    .map((note) => ({
      id: note.deadLetterId,
      participant: note.participant,
      handler: renamed(note).handler,
      task_id: note.taskId,
      saga_id: note.sagaId,
      cause: causePattern(note.cause, note.sagaId),
      time: iso(Date.parse(note.time)),
      note,
      open: true,
    }));
  if (opened.length > 0) {
    await database.query(
      `insert into console.dead_letters select * from json_populate_recordset(null::console.dead_letters, $1)
       on conflict do nothing`,
      [JSON.stringify(opened)],
    );
  }

  await saveRefusals(database, notes);

  const closing = notes.flatMap((note): object[] => {
    if (note.type === 'recovered' || note.type === 'overtaken')
      return [{ participant: note.participant, task_id: note.taskId }];
    return note.type === 'redriven' || note.type === 'discarded'
      ? [{ participant: note.participant, task_id: note.taskId, id: note.deadLetterId }]
      : [];
  });
  if (closing.length === 0) return;
  await database.query(
    `with closed as (
       update console.dead_letters letter set open = false
       from json_to_recordset($1) as note (participant text, task_id text, id text)
       where open and letter.task_id = note.task_id and letter.participant = note.participant
         and letter.id = coalesce(note.id, letter.id)
       returning repair_id)
     update console.repairs set done = done + closed.count
     from (select repair_id, count(*) from closed group by 1) closed where id = repair_id`,
    [JSON.stringify(closing)],
  );
}

/** The column has a handler's present name, and the note keeps its stored one. */
export async function renameDeadLetters(database: Queryable, { handlers }: Topology): Promise<void> {
  const names = handlers.map(({ participant, name, storedAs }) => ({ participant, name, stored: storedAs }));
  await database.query(
    `update console.dead_letters letter set handler = name
     from json_to_recordset($1) as declared (participant text, name text, stored text)
     where open and letter.participant = declared.participant and note ->> 'handler' = stored and handler <> name`,
    [JSON.stringify(names)],
  );
}

/** The dead letter stays open, and is free for another repair. The answer can overtake the sender's count of what it sent. */
async function saveRefusals(database: Queryable, notes: readonly Note[]): Promise<void> {
  const ids = notes.flatMap((note) => (note.type === 'discard-refused' ? note.deadLetterId : []));
  if (ids.length === 0) return;
  await database.query(
    `update console.dead_letters set note = (note::jsonb || '{"undiscardable": true}')::json where id = any($1)`,
    [ids],
  );
  await database.query(
    `with refused as (
       select letter.id, repair_id, sent_at from console.dead_letters letter
       join console.repairs on repairs.id = repair_id and action = 'discard' where letter.id = any($1) and open),
     freed as (update console.dead_letters set repair_id = null, sent_at = null where id in (select id from refused))
     update console.repairs set refused = refused + answers.count, sent = sent + answers.uncounted
     from (select repair_id, count(*), count(*) filter (where sent_at is null) as uncounted from refused group by 1) answers
     where id = repair_id`,
    [ids],
  );
}
