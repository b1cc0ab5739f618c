import type { Session } from '../database/session.ts';
import { columnsOf, type Key, timestampOf } from './states.ts';

export interface InboxRow extends Key {
  readonly eventId: string;
  readonly sagaStart: number;
}

const READ = `
  select n::int from unnest($2::text[], $3::text[], $4::text[]) with ordinality as k (saga_id, handler, event_id, n)
  where exists (
    select from quadrille.inbox i
    where i.saga_id = k.saga_id and i.participant = $1 and i.handler = k.handler
      and (i.event_id = k.event_id or k.event_id = '') offset 0
  )`;

/** Which of these have been handled. The caller holds their keys' locks. */
export async function readInbox<Tx>(
  session: Session<Tx>,
  participant: string,
  rows: readonly InboxRow[],
): Promise<InboxRow[]> {
  const found = await session.query<{ n: number }>(READ, [participant, ...columnsOf(rows), eventIds(rows)]);
  return found.map(({ n }) => rows[n - 1] as InboxRow);
}

const WRITE = `
  insert into quadrille.inbox (saga_id, participant, handler, event_id, saga_start)
  select saga_id, $1, handler, event_id, ${timestampOf('saga_start')}
  from unnest($2::text[], $3::text[], $4::text[], $5::float8[]) as i (saga_id, handler, event_id, saga_start)`;

export function writeInbox<Tx>(session: Session<Tx>, participant: string, rows: readonly InboxRow[]): void {
  session.queue(WRITE, [participant, ...columnsOf(rows), eventIds(rows), rows.map((row) => row.sagaStart)]);
}

function eventIds(rows: readonly InboxRow[]): string[] {
  return rows.map((row) => row.eventId);
}
