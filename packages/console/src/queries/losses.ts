import type { Queryable } from '@quadrille/core/internal/database';
import type { Overview } from '../api/shapes.ts';
import { isoOf } from '../sql.ts';
import { MAX_GROUPS } from './dead-letters.ts';

/** Lost records show for a week. A lost offset needs no repair, and shows for a day. */
export function recentLosses(database: Queryable): Promise<Overview['losses']> {
  return database.query(
    `select type, participant, array_to_json(array_agg(distinct topic)) as topics, sum(records) as records,
       ${isoOf('max(time)')} as time
     from console.losses where time > now() - interval '1 day' * case type when 'records-lost' then 7 else 1 end
     group by 1, 2 order by 1 desc, 2 limit ${MAX_GROUPS}`,
  );
}
