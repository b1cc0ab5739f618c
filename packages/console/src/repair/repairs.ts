import { Problem } from '@quadrille/core/host';
import { Postgres, type Queryable } from '@quadrille/core/internal/database';
import type { DeadLetterFilter } from '../api/repair-requests.ts';
import type { Repair, RepairAnswer, Selection } from '../api/repair-shapes.ts';
import { AVAILABLE, openAndMatching, TALLIES } from '../queries/dead-letters.ts';
import { findRepair } from '../queries/repairs.ts';
import { takeTurn } from '../tracker/apply.ts';
import { updateOutcomes } from './outcomes.ts';

export interface RepairRequest extends Pick<Repair, 'action' | 'requestedBy'> {
  readonly rate: number;
  readonly filter: DeadLetterFilter;
  readonly selection?: string;
}

/** Remembers which dead letters a repair would take now, so that it can be confirmed and then take no others. */
export async function select(database: Queryable, filter: DeadLetterFilter): Promise<Selection> {
  const where = openAndMatching(filter);
  const [selection] = await database.query<Selection>(
    `with matching as (select * from console.dead_letters where ${where.sql}),
     expired as (delete from console.selections where made_at < now() - interval '1 hour'),
     selection as (
       insert into console.selections (letter_ids) values (array(select id from matching where ${AVAILABLE})) returning id)
     select (select id from selection), ${TALLIES},
       (select coalesce(json_agg(waiting order by count desc), '[]') from (
          select action, requested_by as "requestedBy", count(distinct letter_id)::int
          from console.repair_letters join console.repairs on id = repair_id
          where outcome = 'queued' and letter_id in (select id from matching) group by 1, 2) waiting) as "queuedBy"
     from matching`,
    where.parameters,
  );
  if (!selection) throw new Error('Postgres returned no row for an aggregate.');
  return selection;
}

/** Reserves the matching dead letters for a new repair. The same request again finds them reserved. */
export function requestRepair(database: Postgres, request: RepairRequest): Promise<RepairAnswer> {
  const { action, filter, requestedBy, rate, selection } = request;
  return database.transaction(async (transaction) => {
    await takeTurn(transaction);
    const where = openAndMatching(filter)
      .add(AVAILABLE)
      .add('id in (select unnest(?::text[]))', selection && (await lettersOf(transaction, selection)));
    const values = [action, JSON.stringify(filter), requestedBy, rate].map((value) => where.bind(value));
    const chosen = await transaction.query<{ repair_id: number; isQueued: boolean }>(
      `with chosen as (select id, time, sent_at is not null as "isQueued" from console.dead_letters where ${where.sql}),
       repair as (
         insert into console.repairs (action, filter, requested_by, rate, total, key)
         select ${values.join(', ')}, count(*), console.new_id() from chosen having count(*) > 0
         returning id),
       entries as (
         insert into console.repair_letters (repair_id, letter_id, died_at, outcome)
         select repair.id, chosen.id, time, 'unsent' from repair, chosen),
       reserved as (
         update console.dead_letters set repair_id = (select id from repair), sent_at = null
         where id in (select id from chosen))
       select repair.id as repair_id, "isQueued" from repair, chosen`,
      where.parameters,
    );
    return {
      accepted: chosen.length,
      alreadyQueued: chosen.filter(({ isQueued }) => isQueued).length,
      repair: (chosen[0] && (await findRepair(transaction, chosen[0].repair_id))) ?? null,
    };
  });
}

async function lettersOf(database: Queryable, selection: string): Promise<string[]> {
  const [row] = await database.query<{ letter_ids: string[] }>(
    `select letter_ids from console.selections where id = $1 and made_at > now() - interval '1 hour'`,
    [selection],
  );
  if (!row)
    throw new Problem(409, 'This selection is unknown, or over an hour old. Nothing was done: choose again.');
  return row.letter_ids;
}

/** Frees the dead letters whose commands have not been sent. Those that are in Kafka cannot be taken back. */
export function stopRepair(database: Postgres, id: number, stoppedBy: string): Promise<Repair | undefined> {
  return database.transaction(async (transaction) => {
    await takeTurn(transaction);
    if ((await findRepair(transaction, id))?.elsewhere) {
      throw new Problem(
        409,
        'This console does not send that repair. Stop the command or the console that does.',
      );
    }
    const stopped = await transaction.query<{ letter_id: string }>(
      `with stopped as (
         update console.repair_letters set stopped = true where repair_id = $1 and outcome = 'unsent' returning letter_id),
       repair as (
         update console.repairs set stopped_by = $2, stopped_at = now(), owes_stop = true, sent = total
         where id = $1 and exists (select from stopped))
       select letter_id from stopped`,
      [id, stoppedBy],
    );
    await updateOutcomes(
      transaction,
      stopped.map((entry) => entry.letter_id),
    );
    return findRepair(transaction, id);
  });
}
