import { Problem } from '@quadrille/core/host';
import type { Queryable } from '@quadrille/core/internal/database';
import { iso, isoOf } from '../sql.ts';

/** Null unless some console has deleted old sagas from this database, or is set to. */
export async function deletedBefore(database: Queryable): Promise<string | null> {
  const [row] = await database.query<{ time: string }>(
    `select ${isoOf('deleted_before')} as time from console.retention`,
  );
  return row?.time ?? null;
}

/** Why there is no saga with this id. */
export async function absenceOf(database: Queryable, id: string): Promise<Problem> {
  const [row] = await database.query<{ until: number }>('select until from console.deleted where id = $1', [
    id,
  ]);
  if (!row) return new Problem(404, 'The console has read no event of a saga with this id.');
  const time = iso(row.until).slice(0, 16).replace('T', ' ');
  return new Problem(410, `This saga was over by ${time} UTC, and the console does not keep sagas so old.`);
}
