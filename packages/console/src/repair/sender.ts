import { messageOf, storable } from '@quadrille/core/internal/text';
import type { Repair } from '../api/repair-shapes.ts';
import type { Context } from '../context.ts';
import { isoOf } from '../sql.ts';
import { takeTurn } from '../tracker/apply.ts';
import { updateOutcomes } from './outcomes.ts';
import { type RepairRecord, writeRepairRecord } from './wire.ts';

const SLICES_PER_SECOND = 5;
const CLOSED_AT_ONCE = 1000;
const BUSY_PAUSE_MS = 20;
const IDLE_PAUSE_MS = 500;

const UNSENT = 'entry.sent_at is null and not stopped';

interface Due extends Pick<Repair, 'id' | 'action' | 'requestedBy' | 'stoppedBy'> {
  readonly tag: NonNullable<RepairRecord['repair']>;
  readonly owesStop: boolean;
  readonly size: number;
}

/**
 * Sends the next slice of each repair that is due, and returns how long to wait. The pace is kept in
 * the database, so it holds across restarts and consoles. A crash can send a slice twice, which is
 * harmless: a participant acts on a dead letter's id once.
 */
export async function sendDueCommands(context: Context): Promise<number> {
  const { database } = context;
  const unfinished = await database.query<{ id: number }>(
    `select id from console.repairs where not elsewhere
       and (owes_stop or key is null or exists (select from console.repair_letters entry where repair_id = id and ${UNSENT}))`,
  );
  if (unfinished.length === 0) return IDLE_PAUSE_MS;
  const ids = unfinished.map(({ id }) => id);
  const slice = `ceil(rate::float8 / ${SLICES_PER_SECOND})`;
  const due = await database.query<Due>(
    `update console.repairs set next_at = now() + interval '1 second' * ${slice} / rate
     where id in (select id from console.repairs where id = any($1) and next_at <= now() for update skip locked)
     returning id, action, requested_by as "requestedBy", stopped_by as "stoppedBy", owes_stop as "owesStop", ${slice}::int as size,
       json_build_object('id', key, 'requestedAt', ${isoOf('requested_at')}, 'filter', filter, 'rate', rate, 'total', total) as tag`,
    [ids],
  );
  try {
    for (const repair of due) {
      if (repair.owesStop) await sendStop(context, repair);
      await sendSlice(context, repair);
    }
  } catch (error) {
    await database.transaction(async (transaction) => {
      await takeTurn(transaction);
      const problem = `${storable(messageOf(error)).replace(/\.$/, '')}.`;
      await transaction.query('update console.repairs set problem = $2 where id = any($1)', [ids, problem]);
    });
    throw error;
  }
  return BUSY_PAUSE_MS;
}

/** The command of a dead letter that has closed meanwhile does nothing, so it needs no pace. It is sent for the record. */
async function sendSlice({ database, transport, topics }: Context, repair: Due): Promise<void> {
  const next = (isOpen: boolean, limit: number): string =>
    `(select letter_id from console.repair_letters entry
      where repair_id = $1 and ${UNSENT} and (outcome = 'unsent') = ${isOpen} order by died_at limit ${limit})`;
  const letters = await database.query<{ id: string; participant: string | null }>(
    `select letter_id as id, participant from (${next(true, repair.size)} union all ${next(false, CLOSED_AT_ONCE)}) slice
     left join console.dead_letters on id = letter_id order by time`,
    [repair.id],
  );
  const { action: type, requestedBy, tag } = repair;
  const records = letters.flatMap(({ id, participant }) =>
    writeRepairRecord({ type, participant: participant ?? '', deadLetterId: id, requestedBy, repair: tag }),
  );
  if (records.length > 0) await transport.send(topics.commands, records);
  const ids = letters.map(({ id }) => id);
  await database.transaction(async (transaction) => {
    await takeTurn(transaction);
    // Only an older console reads `sent`.
    await transaction.query(
      `with marked as (
         insert into console.repair_letters as old (repair_id, letter_id, sent_at) select $1, unnest($2::text[]), now()
         on conflict (repair_id, letter_id) do update set sent_at = excluded.sent_at where old.sent_at is null)
       update console.repairs set sent = least(total, sent + $3), last_sent_at = now(), problem = null where id = $1`,
      [repair.id, ids, ids.length],
    );
    await updateOutcomes(transaction, ids);
  });
}

async function sendStop({ database, transport, topics }: Context, repair: Due): Promise<void> {
  const { id, action, requestedBy, stoppedBy, tag } = repair;
  const stopped = await database.query<{ letter_id: string }>(
    'select letter_id from console.repair_letters where repair_id = $1 and stopped',
    [id],
  );
  const deadLetterIds = stopped.map((entry) => entry.letter_id);
  await transport.send(
    topics.commands,
    writeRepairRecord({
      type: 'stop',
      action,
      requestedBy,
      repair: tag,
      stoppedBy: stoppedBy ?? '',
      deadLetterIds,
    }),
  );
  await database.query('update console.repairs set owes_stop = false where id = $1', [id]);
}
