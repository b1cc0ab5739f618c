import type { Queryable } from '@quadrille/core/internal/database';
import type { Topology } from '@quadrille/core/internal/flows';
import { holdupsOf, openDeadLetters } from '@quadrille/core/internal/observe';
import type { Context } from '../context.ts';
import { Loop } from '../loop.ts';
import { iso } from '../sql.ts';
import { isUnreadIn } from '../watch/confirms.ts';
import type { LagWatch } from '../watch/lag.ts';
import { takeTurn } from './apply.ts';
import type { TrackedEvent } from './batch.ts';
import { loadCatalog } from './catalog.ts';
import { type History, lastTimeIn, sagasIn } from './history.ts';
import { historiesOf } from './records.ts';
import { type Counted, saveTallies } from './tallies.ts';

const SAGAS_AT_ONCE = 500;
const RECORDS_SWEPT_AT_ONCE = 5000;
const PAUSE_MS = { betweenBatches: 20, untilCaughtUp: 200, betweenRounds: 60_000 };

type Place = { readonly startedAt: string; readonly id: string };
const FIRST: Place = { startedAt: '-infinity', id: '' };

/** Deletes the sagas that have been over for `keepMs`, a batch at each turn. */
export class Retention {
  readonly loop: Loop;
  readonly #context: Context;
  readonly #lag: LagWatch;
  #after = FIRST;
  #sweptTo = '';

  constructor(context: Context, lag: LagWatch) {
    this.#context = context;
    this.#lag = lag;
    this.loop = new Loop('delete old sagas', context.log);
  }

  start(keepMs: number): void {
    this.loop.start(async () => {
      // A saga that is half read may look settled.
      if (!this.#lag.isCurrent) return PAUSE_MS.untilCaughtUp;
      const hasMore = await this.#deleteBatch(Date.now() - keepMs);
      return hasMore ? PAUSE_MS.betweenBatches : Math.min(keepMs, PAUSE_MS.betweenRounds);
    });
  }

  async #deleteBatch(before: number): Promise<boolean> {
    const { database } = this.#context;
    const { topology, announcements } = await loadCatalog(database);
    const isUnread = this.#unreadBy(announcements.map(({ name }) => name));
    const ended = await endedBefore(database, before, this.#after);
    const swept = await keysAfter(database, this.#sweptTo);
    const ids = [...ended, ...swept.filter(({ isSaga }) => !isSaga)].map(({ id }) => id);
    await database.transaction(async (transaction) => {
      await takeTurn(transaction);
      // Judged again from their records: an older console may have written the rows.
      for await (const histories of historiesOf(transaction, [...new Set(ids)])) {
        const over = [...histories].flatMap(([id, history]) => {
          const until = lastTimeIn(history);
          return until < before && isSettled(topology, history, isUnread) ? { id, until } : [];
        });
        await deleteAll(transaction, over);
      }
      await transaction.query(
        `insert into console.retention as old (deleted_before) values ($1)
         on conflict (only_row) do update set deleted_before = greatest(old.deleted_before, excluded.deleted_before)`,
        [iso(before)],
      );
    });
    this.#after = ended[SAGAS_AT_ONCE - 1] ?? FIRST;
    this.#sweptTo = swept.at(-1)?.id ?? '';
    return this.#after !== FIRST;
  }

  /** A service owes its confirms until it has read the saga's ending, however patient the page is with it. */
  #unreadBy(participants: readonly string[]): IsUnread {
    const readings = this.#lag.participants;
    const unknown = participants.find((name) => !readings.has(name));
    if (unknown)
      throw new Error(`Kafka does not say how far "${unknown}" has read, so it may owe them a confirm`);
    return (participant, { record }) => isUnreadIn(readings.get(participant)?.logs ?? [], record);
  }
}

type IsUnread = (participant: string, event: TrackedEvent) => boolean;

/** Every flow that used the id has ended, and nobody owes anything. */
function isSettled(topology: Topology, history: History, isUnread: IsUnread): boolean {
  return (
    openDeadLetters(history.notes).length === 0 &&
    sagasIn(topology, history, isUnread).every((saga) => saga.ending && holdupsOf(saga).length === 0)
  );
}

function endedBefore(database: Queryable, before: number, after: Place): Promise<Place[]> {
  return database.query(
    `select id, started_at::text as "startedAt" from console.sagas
     where (started_at, id) > ($2, $3) and started_at < $1 and ended_at < $1 and status in ('completed', 'cancelled')
     order by started_at, id limit ${SAGAS_AT_ONCE}`,
    [iso(before), after.startedAt, after.id],
  );
}

/** Some records are of no saga, such as a reaction's retries. Only a walk through all records finds them. */
function keysAfter(database: Queryable, after: string): Promise<{ id: string; isSaga: boolean }[]> {
  return database.query(
    `select saga_id as id, exists (select from console.sagas where id = saga_id limit 1 offset 0) as "isSaga"
     from (select saga_id from console.records where saga_id > $1 order by 1 limit ${RECORDS_SWEPT_AT_ONCE}) page
     group by saga_id order by saga_id`,
    [after],
  );
}

async function deleteAll(database: Queryable, keys: readonly { id: string; until: number }[]): Promise<void> {
  if (keys.length === 0) return;
  const deleted = await database.query<Counted>(
    `with sagas as (delete from console.sagas where id = any($1) returning id, flow, status, reached),
       records as (delete from console.records where saga_id = any($1)),
       holdups as (delete from console.holdups where saga_id = any($1)),
       remembered as (
         insert into console.deleted select * from unnest($1::text[], $2::float8[]) as key (id, until)
         where id in (select id from sagas)
         on conflict (id) do update set until = greatest(deleted.until, excluded.until))
     select flow, status, reached from sagas`,
    [keys.map(({ id }) => id), keys.map(({ until }) => until)],
  );
  await saveTallies(database, deleted, []);
}
