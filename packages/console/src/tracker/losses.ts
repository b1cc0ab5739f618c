import type { Note } from '@quadrille/core';
import type { Queryable } from '@quadrille/core/internal/database';
import { iso } from '../sql.ts';

export async function saveLosses(database: Queryable, notes: readonly Note[]): Promise<void> {
  const rows = notes.flatMap((note) => {
    if (!('topic' in note)) return [];
    const records = note.type === 'records-lost' ? note.to - note.from : 0;
    return { ...note, time: iso(Date.parse(note.time)), records };
  });
  if (rows.length === 0) return;
  await database.query(
    `insert into console.losses select * from json_populate_recordset(null::console.losses, $1)
     on conflict do nothing`,
    [JSON.stringify(rows)],
  );
}
