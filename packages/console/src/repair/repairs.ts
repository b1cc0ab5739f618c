import { Postgres, type Queryable } from '@quadrille/core/internal/database';
import type { DeadLetterFilter } from '../api/requests.ts';
import type { Page, Repair, RepairAnswer } from '../api/shapes.ts';
import { AVAILABLE, openAndMatching } from '../queries/dead-letters.ts';
import { isoOf, pageOf } from '../sql.ts';
import { takeTurn } from '../tracker/apply.ts';

const COLUMNS = `id, action, filter, requested_by as "requestedBy", ${isoOf('requested_at')} as "requestedAt",
  rate, total, sent, done, refused`;

export interface RepairRequest extends Pick<Repair, 'action' | 'rate' | 'requestedBy'> {
  readonly filter: DeadLetterFilter;
}

/** Claims the matching dead letters for a new repair. The same request again finds them claimed. */
export function requestRepair(database: Postgres, request: RepairRequest): Promise<RepairAnswer> {
  const where = openAndMatching(request.filter).add(AVAILABLE);
  const values = [request.action, JSON.stringify(request.filter), request.requestedBy, request.rate];
  return database.transaction(async (transaction) => {
    await takeTurn(transaction);
    const [repair = null] = await transaction.query<Repair>(
      `with chosen as (select id from console.dead_letters where ${where.sql}),
       repair as (
         insert into console.repairs (action, filter, requested_by, rate, total)
         select ${values.map((value) => where.bind(value)).join(', ')}, count(*) from chosen having count(*) > 0
         returning *),
       claimed as (
         update console.dead_letters set repair_id = (select id from repair), sent_at = null
         where id in (select id from chosen))
       select ${COLUMNS} from repair`,
      where.parameters,
    );
    return { accepted: repair?.total ?? 0, repair };
  });
}

/** Newest first. */
export async function listRepairs(
  database: Queryable,
  { limit, after }: { limit: number; after?: number },
): Promise<Page<Repair>> {
  const rows = await database.query<Repair>(
    `select ${COLUMNS} from console.repairs where $1::int is null or id < $1 order by id desc limit ${limit + 1}`,
    [after],
  );
  return pageOf(rows, limit, ({ id }) => String(id));
}

export function repairsUnderWay(database: Queryable): Promise<Repair[]> {
  return database.query(
    `select ${COLUMNS} from console.repairs
     where sent < total or id in (select repair_id from console.dead_letters where open) order by id desc limit 5`,
  );
}
