import type { AdapterUnderTest } from '@quadrille/testing';
import pg from 'pg';

export const BOOKED_AT = new Date('2030-01-31T12:00:00Z');

export interface Library<Tx> extends AdapterUnderTest<Tx> {
  /** A transaction that the application opens in its library's own way. */
  own(work: (tx: Tx) => Promise<void>): Promise<void>;
  /** Stores a trip through the library's models, in a nested transaction where it has those, and reads its time back. */
  book(tx: Tx, id: string): Promise<Date | undefined>;
}

export function poolOn(connectionString: string): pg.Pool {
  const pool = new pg.Pool({ connectionString, connectionTimeoutMillis: 5000 });
  // Without both listeners, a lost connection ends the process. The query that it fails reports it.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return pool;
}
