import type { Queryable } from '@quadrille/core/internal/database';
import type { Repair } from '../api/repair-shapes.ts';
import { type Fate, type Outcome, outcomesOf } from './wire.ts';

interface Entry {
  readonly repair_id: number;
  readonly type: Repair['action'];
  readonly requestedBy: string;
  readonly outcome: Outcome;
  readonly sent_at: string | null;
  readonly stopped: boolean;
}

interface Letter {
  readonly id: string;
  readonly open: boolean;
  readonly fate: Fate | null;
  /** In the order in which their commands reach the participant. */
  readonly entries: readonly Entry[];
}

/**
 * Works out again how these dead letters stand in each repair, and which repair has reserved them.
 * It needs the turn. It uses only what is stored, so commands and notes may be read in either order.
 */
export async function updateOutcomes(transaction: Queryable, letterIds: readonly string[]): Promise<void> {
  const ids = [...letterIds, ...(await adoptOlderRepairs(transaction))];
  if (ids.length === 0) return;
  const letters = await transaction.query<Letter>(
    `select letter.id, open, fate, json_agg(
         json_build_object('repair_id', repair.id, 'type', action, 'requestedBy', requested_by, 'outcome', outcome,
           'sent_at', entry.sent_at, 'stopped', stopped)
         order by position, entry.sent_at, stopped, repair.id) as entries
     from console.repair_letters entry
     join console.dead_letters letter on letter.id = letter_id
     join console.repairs repair on repair.id = entry.repair_id
     where letter_id = any($1) group by letter.id`,
    [ids],
  );
  if (letters.length === 0) return;
  const judged = letters.map((letter) => ({ ...letter, now: judge(letter) }));
  const changes = judged.flatMap(({ id, entries, now }) =>
    now
      .filter(({ outcome }, nth) => outcome !== entries[nth]?.outcome)
      .map(({ repair_id, outcome }) => ({ repair_id, letter_id: id, outcome })),
  );
  // An upsert finds each row by its key, whatever the statistics say of a table that has just filled.
  await transaction.query(
    `insert into console.repair_letters (repair_id, letter_id, outcome)
     select * from json_to_recordset($1) as change (repair_id int, letter_id text, outcome text)
     on conflict (repair_id, letter_id) do update set outcome = excluded.outcome`,
    [JSON.stringify(changes)],
  );
  const reservations = judged
    .filter(({ open }) => open)
    .map(({ id, now }) => {
      const holder =
        now.findLast(({ outcome }) => outcome === 'unsent') ??
        now.findLast(({ outcome }) => outcome === 'queued');
      return { id, repair_id: holder?.repair_id, sent_at: holder?.sent_at };
    });
  await transaction.query(
    `update console.dead_letters letter set repair_id = held.repair_id, sent_at = held.sent_at
     from json_to_recordset($1) as held (id text collate "C", repair_id int, sent_at timestamptz)
     where letter.id = held.id and (letter.repair_id, letter.sent_at) is distinct from (held.repair_id, held.sent_at)`,
    [JSON.stringify(reservations)],
  );
}

function judge({ open, fate, entries }: Letter): Entry[] {
  const answers = outcomesOf(fate ?? {}, entries);
  return entries.map((entry, nth) => ({
    ...entry,
    outcome: outcomeOf(entry, answers[nth] ?? 'unknown', open),
  }));
}

function outcomeOf({ sent_at, stopped }: Entry, answer: Outcome, isOpen: boolean): Outcome {
  const isSent = sent_at !== null;
  if (stopped && !isSent) return 'stopped';
  if (answer !== 'queued') return answer;
  // An older console read the note that closed it, and kept nothing of what that said.
  if (!isOpen) return 'unknown';
  return isSent ? 'queued' : 'unsent';
}

/** An older console records a repair only as a mark on its dead letters. Returns those dead letters. */
async function adoptOlderRepairs(transaction: Queryable): Promise<string[]> {
  const repairs = await transaction.query<{ id: number }>(
    'update console.repairs set key = console.new_id(), last_sent_at = next_at where key is null returning id',
  );
  if (repairs.length === 0) return [];
  const entries = await transaction.query<{ letter_id: string }>(
    `insert into console.repair_letters (repair_id, letter_id, sent_at, died_at)
     select repair_id, id, sent_at, time from console.dead_letters where repair_id = any($1) returning letter_id`,
    [repairs.map(({ id }) => id)],
  );
  return entries.map((entry) => entry.letter_id);
}

/** An older console that shares the database may have closed dead letters while this one was down. */
export async function catchUpOutcomes(transaction: Queryable): Promise<void> {
  const closed = await transaction.query<{ id: string }>(
    `select id from console.repair_letters join console.dead_letters on id = letter_id
     where outcome in ('unsent', 'queued') and not open`,
  );
  await updateOutcomes(
    transaction,
    closed.map(({ id }) => id),
  );
}
