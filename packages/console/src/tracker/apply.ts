import type { PartitionOffsets } from '@quadrille/core/internal/cluster';
import type { Queryable } from '@quadrille/core/internal/database';
import type { Transaction } from '../sql.ts';
import type { Batch } from './batch.ts';
import { type Catalog, loadCatalog, saveAnnouncements } from './catalog.ts';
import { renameDeadLetters, saveDeadLetters } from './dead-letters.ts';
import { saveLosses } from './losses.ts';
import { foldIn, refoldUnfinished } from './sagas.ts';

/** Writers take turns, so consoles that share a database keep its tallies exact and never deadlock. */
export async function takeTurn(transaction: Queryable): Promise<void> {
  // Until a growing table is analyzed, Postgres takes a lookup of 3 ms for a huge one, and compiles it for 200.
  await transaction.query(
    `select pg_advisory_xact_lock(hashtextextended('quadrille console', 0)), set_config('jit', 'off', true)`,
  );
}

/**
 * Stores a batch together with its offsets, and returns the catalog as it then stands.
 * Applying a batch twice changes nothing.
 */
export async function applyBatch(transaction: Transaction, known: Catalog, batch: Batch): Promise<Catalog> {
  await takeTurn(transaction);
  let catalog = known;
  if (batch.announcements.length > 0) {
    const changed = await saveAnnouncements(transaction, batch.announcements);
    catalog = await loadCatalog(transaction);
    if (changed) await renameDeadLetters(transaction, catalog.topology);
    if (changed) await refoldUnfinished(transaction, catalog.topology);
  }
  await foldIn(transaction, catalog.topology, batch);
  await saveDeadLetters(transaction, catalog.topology, batch.notes);
  await saveLosses(transaction, batch.notes);
  await transaction.query(
    `insert into console.offsets select * from json_populate_recordset(null::console.offsets, $1)
     on conflict (topic, partition) do update set next = excluded.next`,
    [JSON.stringify(batch.offsets)],
  );
  return catalog;
}

/** Looks up the next offset to read. It is undefined for a partition that was never read, or was made anew. */
export async function loadOffsets(
  database: Queryable,
  partitions: readonly PartitionOffsets[],
): Promise<(topic: string, partition: number) => number | undefined> {
  const rows = await database.query<{ topic: string; partition: number; next: number }>(
    `select topic, partition, next::float8 from console.offsets
     join json_to_recordset($1) as log (topic text, partition int, "end" bigint) using (topic, partition)
     where next <= "end"`,
    [JSON.stringify(partitions)],
  );
  const offsets = new Map(rows.map(({ topic, partition, next }) => [`${topic} ${partition}`, next]));
  return (topic, partition) => offsets.get(`${topic} ${partition}`);
}
