import type { Note } from '@quadrille/core';
import type { Queryable } from '@quadrille/core/internal/database';
import type { Topology } from '@quadrille/core/internal/flows';
import { causePattern } from '@quadrille/core/internal/observe';
import type { DeadLetter } from '../api/repair-shapes.ts';
import { updateOutcomes } from '../repair/outcomes.ts';
import { type DeadLetterNote, type Fate, fateAfter } from '../repair/wire.ts';
import { iso } from '../sql.ts';

interface Letter {
  readonly id: string;
  readonly note: DeadLetterNote;
  fate: Fate;
  failed_again: DeadLetter['failedAgain'];
}

/** A task's notes arrive in order, so a dead letter is always stored before the note that closes it. */
export async function saveDeadLetters(
  database: Queryable,
  topology: Topology,
  notes: readonly Note[],
): Promise<void> {
  const opened = await saveOpened(database, topology, notes);
  const changed = await saveFates(database, notes);
  if (opened.length + changed.length > 0) await updateOutcomes(database, [...opened, ...changed]);
}

async function saveOpened(
  database: Queryable,
  { renamed }: Topology,
  notes: readonly Note[],
): Promise<string[]> {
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
  if (opened.length === 0) return [];
  const byId = new Map(opened.map((letter) => [letter.id, letter]));
  // An older console that shares the database groups causes otherwise.
  await database.query(
    `insert into console.dead_letters select * from json_populate_recordset(null::console.dead_letters, $1)
     on conflict (id) do update set cause = excluded.cause where dead_letters.cause <> excluded.cause`,
    [JSON.stringify([...byId.values()])],
  );
  return [...byId.keys()];
}

/** Returns the dead letters that the notes were news for. */
async function saveFates(database: Queryable, notes: readonly Note[]): Promise<string[]> {
  const taskIds = notes.flatMap((note) => ('taskId' in note ? note.taskId : []));
  const sagaIds = notes.flatMap(({ type, sagaId }) => (type === 'blocked' && sagaId) || []);
  if (taskIds.length + sagaIds.length === 0) return [];
  const letters = await database.query<Letter>(
    `select id, note, coalesce(fate, '{}') as fate, failed_again from console.dead_letters
     where fate ->> 'end' is null and (task_id = any($1) or saga_id = any($2))`,
    [taskIds, sagaIds],
  );
  const changed = follow(letters, notes).map(({ id, fate, failed_again }) => {
    return { id, fate, failed_again, closed: (fate.obeyed ?? fate.end) !== undefined };
  });
  if (changed.length === 0) return [];
  // Only an older console relies on `done`. The select sees the table as it was before the update.
  await database.query(
    `with change as (select * from json_to_recordset($1) as change (id text, fate json, failed_again json, closed boolean)),
     saved as (
       update console.dead_letters letter
       set fate = change.fate, failed_again = change.failed_again, open = open and not closed,
         note = case when change.fate ->> 'refusals' is null then note else (note::jsonb || '{"undiscardable": true}')::json end
       from change where letter.id = change.id)
     update console.repairs set done = done + closing.count
     from (select repair_id, count(*) from console.dead_letters join change using (id) where open and closed group by 1) closing
     where id = repair_id`,
    [JSON.stringify(changed)],
  );
  return changed.map(({ id }) => id);
}

/** Moves each dead letter's fate on by the notes, and returns those that changed. */
function follow(letters: readonly Letter[], notes: readonly Note[]): Letter[] {
  const byKey = new Map<string, Letter[]>();
  for (const letter of letters) {
    for (const key of [letter.note.taskId, eventKeyOf(letter.note)])
      if (!byKey.get(key)?.push(letter)) byKey.set(key, [letter]);
  }
  const changed = new Set<Letter>();
  for (const note of notes) {
    const related = byKey.get('taskId' in note ? note.taskId : eventKeyOf(note)) ?? [];
    for (const letter of related) {
      const fate = fateAfter(letter.note, letter.fate, note);
      if (fate === letter.fate) continue;
      letter.fate = fate;
      changed.add(letter);
      const next = related.find(({ id }) => id === fate.next);
      if (!next || !fate.obeyed) continue;
      const { requestedBy, time } = fate.obeyed;
      const redrives = (letter.failed_again?.redrives ?? 0) + 1;
      next.failed_again = { redrives, requestedBy, time: iso(Date.parse(time)), previousId: letter.id };
      changed.add(next);
    }
  }
  return [...changed];
}

function eventKeyOf({ sagaId, event }: Note): string {
  return `${sagaId} ${event?.id}`;
}

/** The columns have a handler's present name and a cause's present pattern. The note stays as it was written. */
export async function renameDeadLetters(database: Queryable, { handlers }: Topology): Promise<void> {
  const names = handlers.map(({ participant, name, storedAs }) => ({ participant, name, stored: storedAs }));
  await database.query(
    `update console.dead_letters letter set handler = name
     from json_to_recordset($1) as declared (participant text, name text, stored text)
     where open and letter.participant = declared.participant and note ->> 'handler' = stored and handler <> name`,
    [JSON.stringify(names)],
  );
  const letters = await database.query<
    Pick<DeadLetterNote, 'sagaId'> & { id: string; kind: string; message: string }
  >(
    `select id, saga_id as "sagaId", note -> 'cause' ->> 'kind' as kind, note -> 'cause' ->> 'message' as message
     from console.dead_letters where open`,
  );
  await database.query(
    `update console.dead_letters letter set cause = pattern from json_to_recordset($1) as present (id text, pattern text)
     where letter.id = present.id and cause <> pattern`,
    [
      JSON.stringify(
        letters.map(({ id, sagaId, ...cause }) => ({ id, pattern: causePattern(cause, sagaId) })),
      ),
    ],
  );
}
