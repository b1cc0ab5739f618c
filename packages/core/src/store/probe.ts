import { randomBytes, randomUUID } from 'node:crypto';
import type { Database } from '../database/database.ts';

const LIMITS = { timeoutMs: 5000, lockTimeoutMs: 2000 };

/** Commits a write of about this many bytes, which nobody ever sees. Rejects if Postgres cannot take it. */
export async function probeWrite<Tx>(database: Database<Tx>, bytes: number): Promise<void> {
  // Random, so that compression saves no space.
  const [id, filling] = [randomUUID(), randomBytes(bytes).toString('base64')];
  await database.transaction(async (session) => {
    session.queue('insert into quadrille.runs (id, participant) values ($1, $2)', [id, filling]);
    session.queue('delete from quadrille.runs where id = $1', [id]);
  }, LIMITS);
}
