import type { IncomingRecord } from '@quadrille/core';
import type { Queryable } from '@quadrille/core/internal/database';
import { storable } from '@quadrille/core/internal/text';
import type { Repair } from '../api/repair-shapes.ts';
import { iso } from '../sql.ts';
import { updateOutcomes } from './outcomes.ts';
import { parseRepairRecord, type RepairRecord } from './wire.ts';

/** Commands that name no repair count as one, while the same person asks for the same with no longer pause. */
const LONGEST_PAUSE_MS = 10_000;
const PAUSE = `interval '${LONGEST_PAUSE_MS} milliseconds'`;
const LARGEST_INT = 2 ** 31 - 1;

interface Entry {
  readonly letter_id: string;
  readonly sent_at?: string;
  readonly position?: number;
  readonly stopped: boolean;
}

/** The records of one repair within one batch. */
interface Run extends Pick<Repair, 'action' | 'requestedBy'> {
  readonly tag: RepairRecord['repair'];
  readonly entries: Map<string, Entry>;
  readonly first: number;
  last: number;
  stop?: { readonly by: string; readonly at: string };
}

/** Stores what the commands topic says of repairs. Storing records twice changes nothing. */
export async function saveCommands(
  transaction: Queryable,
  records: readonly IncomingRecord[],
): Promise<void> {
  // An older console's repair must be adopted first, or its commands would look like someone else's.
  await updateOutcomes(transaction, []);
  const runs = runsOf(records);
  for (const run of runs) {
    if (run.tag) await saveEntries(transaction, await taggedRepair(transaction, run, run.tag), run.entries);
    else await saveUntagged(transaction, run);
  }
  await updateOutcomes(
    transaction,
    runs.flatMap(({ entries }) => [...entries.keys()]),
  );
}

function runsOf(records: readonly IncomingRecord[]): Run[] {
  const runs: Run[] = [];
  const latest = new Map<string, Run>();
  for (const { value, offset, timestamp } of records) {
    const record = parseRepairRecord(value);
    if (!record) continue;
    const { repair: tag } = record;
    const action = record.type === 'stop' ? record.action : record.type;
    const requestedBy = storable(record.requestedBy);
    const key = tag?.id ?? `${action} ${requestedBy}`;
    let run = latest.get(key);
    if (!run || (!tag && timestamp - run.last > LONGEST_PAUSE_MS)) {
      run = { action, requestedBy, tag, entries: new Map(), first: timestamp, last: timestamp };
      latest.set(key, run);
      runs.push(run);
    }
    run.last = timestamp;
    if (record.type === 'stop') {
      run.stop = { by: storable(record.stoppedBy), at: iso(timestamp) };
      for (const id of record.deadLetterIds)
        run.entries.set(id, { ...run.entries.get(id), letter_id: id, stopped: true });
    } else {
      const id = record.deadLetterId;
      const sent = { letter_id: id, sent_at: iso(timestamp), position: offset, stopped: false };
      run.entries.set(id, { ...sent, ...run.entries.get(id) });
    }
  }
  return runs;
}

/** `sent` is set to `total` so that an older console does not try to send it. */
async function taggedRepair(transaction: Queryable, run: Run, tag: NonNullable<Run['tag']>): Promise<number> {
  const filter = Object.entries(tag.filter).map((pair) => pair.map((text) => storable(text)));
  const progress = [tag.id, iso(run.last), run.stop?.by, run.stop?.at];
  // An insert that meets a conflict would use up an id.
  const [known] = await transaction.query<{ id: number }>(
    `update console.repairs set last_sent_at = greatest(last_sent_at, $2),
       stopped_by = coalesce(stopped_by, $3), stopped_at = coalesce(stopped_at, $4)
     where key = $1 returning id`,
    progress,
  );
  if (known) return known.id;
  const [made] = await transaction.query<{ id: number }>(
    `insert into console.repairs
       (key, last_sent_at, stopped_by, stopped_at, action, requested_by, requested_at, filter, rate, total, sent, elsewhere)
     values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $10, true) returning id`,
    [
      ...progress,
      run.action,
      run.requestedBy,
      iso(Date.parse(tag.requestedAt)),
      JSON.stringify(Object.fromEntries(filter)),
      Math.min(tag.rate, LARGEST_INT),
      tag.total,
    ],
  );
  return made?.id ?? 0;
}

async function saveEntries(transaction: Queryable, repairId: number, entries: Run['entries']): Promise<void> {
  await transaction.query(
    `insert into console.repair_letters as old (repair_id, letter_id, sent_at, position, stopped)
     select $1, * from json_to_recordset($2) as entry (letter_id text, sent_at timestamptz, position bigint, stopped boolean)
     on conflict (repair_id, letter_id) do update set sent_at = coalesce(old.sent_at, excluded.sent_at),
       position = coalesce(old.position, excluded.position), stopped = old.stopped or excluded.stopped`,
    [repairId, JSON.stringify([...entries.values()])],
  );
}

/** Older consoles and CLIs name no repair. Their commands may belong to one that is stored, or repeat one that was read. */
async function saveUntagged(transaction: Queryable, run: Run): Promise<void> {
  const { action, requestedBy, entries } = run;
  const known = await transaction.query<{ letter_id: string }>(
    `update console.repair_letters entry
     set position = coalesce(entry.position, command.position), sent_at = coalesce(entry.sent_at, command.sent_at)
     from json_to_recordset($3) as command (letter_id text, sent_at timestamptz, position bigint), console.repairs repair
     where entry.letter_id = command.letter_id and repair.id = repair_id and action = $1 and requested_by = $2
       and requested_at < command.sent_at + ${PAUSE}
       and (entry.position is null and not stopped or entry.sent_at > command.sent_at - ${PAUSE})
     returning entry.letter_id`,
    [action, requestedBy, JSON.stringify([...entries.values()])],
  );
  const others = new Map(entries);
  for (const entry of known) others.delete(entry.letter_id);
  if (others.size === 0) return;

  // An older console forgets a repair's dead letter when another repair takes it, so its repair may lack some.
  const rows = '(select count(*) from console.repair_letters where repair_id = repairs.id)';
  const values = [action, requestedBy, iso(run.first)];
  const [earlier] = await transaction.query<{ id: number }>(
    `select id from console.repairs where action = $1 and requested_by = $2 and requested_at < $3::timestamptz + ${PAUSE}
       and case when elsewhere then rate = 0 and last_sent_at > $3::timestamptz - ${PAUSE} else ${rows} < total end
     order by requested_at desc limit 1`,
    values,
  );
  const [{ id } = { id: 0 }] = earlier
    ? [earlier]
    : await transaction.query<{ id: number }>(
        `insert into console.repairs (action, requested_by, requested_at, key, filter, rate, total, elsewhere)
         values ($1, $2, $3, console.new_id(), '{}', 0, 0, true) returning id`,
        values,
      );
  await saveEntries(transaction, id, others);
  await transaction.query(
    `update console.repairs set (total, sent) = (select count, count from ${rows} entries), last_sent_at = greatest(last_sent_at, $2)
     where id = $1 and elsewhere`,
    [id, iso(run.last)],
  );
}
