import type { PartitionOffsets } from '@quadrille/core/internal/cluster';
import type { Topology } from '@quadrille/core/internal/flows';
import { type Backlog, foldSagas, holdupsOf } from '@quadrille/core/internal/observe';
import { readEnvelope } from '@quadrille/core/internal/wire';
import type { Context } from '../context.ts';
import { iso } from '../sql.ts';
import { takeTurn } from '../tracker/apply.ts';
import type { TrackedEvent } from '../tracker/batch.ts';
import type { Catalog } from '../tracker/catalog.ts';
import { loadHistories } from '../tracker/records.ts';

/** A bound on the work. A service that is down also stops new sagas from completing. */
const MAX_SAGAS = 5000;
/** So that a look at very many stays short. The next looks take the rest. */
const NEW_SAGAS_AT_ONCE = 500;
const READ_TIMEOUT_MS = 3000;
const OWN_ROWS = `state = 'silent' and work = 'confirm'`;

/** How far one participant has read. */
export interface Reading extends Awaited<ReturnType<Backlog['measure']>> {
  readonly logs: readonly PartitionOffsets[];
}

/** Whether the participant with these offsets has yet to read a record that Kafka still holds. */
export function isUnreadIn(logs: readonly PartitionOffsets[], record: TrackedEvent['record']): boolean {
  return logs.some(
    ({ topic, partition, start, committed = 0 }) =>
      topic === record.topic && partition === record.partition && record.offset >= Math.max(start, committed),
  );
}

/**
 * A confirm emits nothing, so no record tells the tracker that one is missing. It is owed while its service has
 * not read the saga's ending. This keeps a holdup for each such confirm of a service that is late.
 */
export class OwedConfirms {
  readonly #context: Context;
  /** The holdups of each participant and saga. A completed saga's steps do not change, so it is folded once. */
  readonly #known = new Map<string, Map<string, object[]>>();

  constructor(context: Context) {
    this.#context = context;
  }

  async update(catalog: Catalog, readings: ReadonlyMap<string, Reading>): Promise<void> {
    const { database } = this.#context;
    for (const [participant, reading] of readings) {
      const sagaIds = await this.#unreadEndings(catalog, reading);
      this.#known.set(participant, await this.#holdupsIn(catalog.topology, participant, reading, sagaIds));
    }
    const rows = [...this.#known.values()].flatMap((bySaga) => [...bySaga.values()].flat());
    const [{ stored } = { stored: 0 }] = await database.query<{ stored: number }>(
      `select count(*)::int as stored from console.holdups where ${OWN_ROWS}`,
    );
    if (stored + rows.length === 0) return;
    await database.transaction(async (transaction) => {
      await takeTurn(transaction);
      await transaction.query(
        `with owed as (select * from json_populate_recordset(null::console.holdups, $1)),
         paid as (
           delete from console.holdups old where ${OWN_ROWS} and not exists (
             select from owed where (saga_id, participant, handler) = (old.saga_id, old.participant, old.handler)))
         insert into console.holdups select * from owed
         where exists (select from console.sagas where id = saga_id) and not exists (
           select from console.holdups
           where (saga_id, participant, handler) = (owed.saga_id, owed.participant, owed.handler))`,
        [JSON.stringify(rows)],
      );
    });
  }

  async #unreadEndings({ topology, tracked }: Catalog, { lateSince, logs }: Reading): Promise<string[]> {
    if (lateSince === undefined) return [];
    const endings = logs.filter(({ topic }) =>
      topology.flows.some(({ completes }) => completes === tracked.get(topic)),
    );
    if (endings.every(({ end, committed = 0 }) => committed >= end)) return [];
    const batches = this.#context.transport.read({
      topics: [...new Set(endings.map(({ topic }) => topic))],
      from: (topic, partition) =>
        endings.find((log) => log.topic === topic && log.partition === partition)?.committed,
      signal: AbortSignal.timeout(READ_TIMEOUT_MS),
    });
    const sagaIds: string[] = [];
    for await (const records of batches) {
      sagaIds.push(...records.flatMap((record) => readEnvelope(record, record.topic).sagaId ?? []));
      if (sagaIds.length >= MAX_SAGAS) break;
    }
    return sagaIds.slice(0, MAX_SAGAS);
  }

  async #holdupsIn(
    topology: Topology,
    participant: string,
    { logs }: Reading,
    sagaIds: readonly string[],
  ): Promise<Map<string, object[]>> {
    const known = this.#known.get(participant);
    const holdups = new Map(sagaIds.flatMap((id) => (known?.has(id) ? [[id, known.get(id) ?? []]] : [])));
    const fresh = sagaIds.filter((id) => !holdups.has(id)).slice(0, NEW_SAGAS_AT_ONCE);
    if (fresh.length === 0) return holdups;
    const isUnread = (reader: string, { record }: TrackedEvent): boolean =>
      reader === participant && isUnreadIn(logs, record);
    for (const [id, { events, notes }] of await loadHistories(this.#context.database, fresh)) {
      const sagas = foldSagas(topology, events, notes, isUnread);
      const hasEnding = events.some(
        (event) =>
          isUnread(participant, event) && topology.flows.some(({ completes }) => completes === event.type),
      );
      // The tracker may not have stored it yet.
      if (!hasEnding) continue;
      const rows = sagas.flatMap((saga) =>
        holdupsOf(saga)
          .filter(({ state, work }) => state === 'silent' && work === 'confirm')
          .map(({ state, work, handler, since, dueAt }) => {
            const times = { since: iso(since), due_at: iso(dueAt) };
            return { saga_id: id, flow: saga.flow, state, participant, handler, work, ...times };
          }),
      );
      holdups.set(id, rows);
    }
    return holdups;
  }
}
