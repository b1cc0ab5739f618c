import { AdaptedDatabase } from './adapted.ts';
import type { DatabaseAdapter } from './adapter.ts';
import type { Database } from './database.ts';
import { type PoolOptions, Postgres } from './postgres.ts';

export function openDatabase<Tx>(source: string | PoolOptions | DatabaseAdapter<Tx>): Database<Tx> {
  if (typeof source === 'object' && 'transaction' in source) return new AdaptedDatabase(source);
  // StartOptions takes a URL only from a participant whose `Tx` is ours.
  return new Postgres(
    typeof source === 'string' ? { url: source } : source,
  ) as Database<unknown> as Database<Tx>;
}
