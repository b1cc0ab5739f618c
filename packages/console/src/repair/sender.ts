import type { ownTopics } from '@quadrille/core/internal/wire';
import type { Context } from '../context.ts';
import { takeTurn } from '../tracker/apply.ts';

type Command = NonNullable<ReturnType<typeof ownTopics.commands.parse>>;

const SLICES_PER_SECOND = 5;
const BUSY_PAUSE_MS = 20;
const IDLE_PAUSE_MS = 500;

/**
 * Sends the next slice of each repair that is due, and returns how long to wait. The pace is kept in
 * the database, so it holds across restarts and consoles. A crash can send a slice twice, which is
 * harmless: a participant acts on a dead letter's id once.
 */
export async function sendDueCommands(context: Context): Promise<number> {
  const { database } = context;
  const unfinished = await database.query('select from console.repairs where sent < total limit 1');
  if (unfinished.length === 0) return IDLE_PAUSE_MS;
  const slice = `ceil(rate::float8 / ${SLICES_PER_SECOND})`;
  const due = await database.query<Slice>(
    `update console.repairs set next_at = now() + interval '1 second' * ${slice} / rate
     where id in (select id from console.repairs where sent < total and next_at <= now() for update skip locked)
     returning id, action, requested_by, ${slice}::int as size`,
  );
  for (const repair of due) await sendSlice(context, repair);
  return BUSY_PAUSE_MS;
}

interface Slice {
  readonly id: number;
  readonly action: Command['type'];
  readonly requested_by: string;
  readonly size: number;
}

async function sendSlice({ database, transport, topics }: Context, repair: Slice): Promise<void> {
  const letters = await database.query<{ id: string; participant: string }>(
    'select id, participant from console.dead_letters where repair_id = $1 and sent_at is null order by time limit $2',
    [repair.id, repair.size],
  );
  await transport.send(
    topics.commands,
    letters.map(({ id, participant }) => {
      const command: Command = {
        type: repair.action,
        participant,
        deadLetterId: id,
        requestedBy: repair.requested_by,
      };
      return { key: id, value: Buffer.from(JSON.stringify(command)), headers: {} };
    }),
  );
  await database.transaction(async (transaction) => {
    await takeTurn(transaction);
    await transaction.query(
      `with marked as (
         update console.dead_letters set sent_at = now()
         where id = any($2) and repair_id = $1 and sent_at is null returning 1)
       update console.repairs set sent = sent + (select count(*) from marked) where id = $1`,
      [repair.id, letters.map(({ id }) => id)],
    );
  });
}
