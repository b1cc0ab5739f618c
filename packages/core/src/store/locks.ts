import { hash } from 'node:crypto';
import type { Session } from '../database/session.ts';
import { type Key, rowIdOf } from './states.ts';

/** Releases run side by side in a rolling deploy, so the number for a name must never change. */
function lockNumber(name: string): number {
  return Number.parseInt(hash('sha256', name).slice(0, 13), 16);
}

/**
 * A row that does not exist yet cannot be locked, so the lock is on its key. State must be read by
 * a later statement, whose snapshot then includes whatever the last holder committed.
 */
export function lockKeys<Tx>(session: Session<Tx>, participant: string, keys: readonly Key[]): void {
  const numbers = keys.map((key) => lockNumber(`${participant}/${key.handler}/${rowIdOf(key)}`));
  if (numbers.length === 1) session.queueCall('pg_advisory_xact_lock($1::bigint)', numbers);
  else {
    // In order, so that two groups cannot deadlock on them.
    const inOrder = `{${numbers.toSorted((a, b) => a - b).join(',')}}`;
    session.queue('select count(pg_advisory_xact_lock(key)) from unnest($1::bigint[]) as key', [inOrder]);
  }
}

/**
 * A group that `takesTurn` runs with no other group of its participant, on any instance. Release 0.1 takes
 * a turn for every group, on this same lock.
 */
export function lockAsGroup<Tx>(session: Session<Tx>, participant: string, takesTurn: boolean): void {
  const lock = takesTurn ? 'pg_advisory_xact_lock' : 'pg_advisory_xact_lock_shared';
  session.queueCall(`${lock}($1::bigint)`, [lockNumber(`group ${participant}`)]);
}
