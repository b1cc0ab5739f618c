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
  // In order, so that two groups cannot deadlock on them.
  lock(
    session,
    numbers.toSorted((a, b) => a - b),
  );
}

/** Two instances' groups would deadlock on users' rows, so only one runs at a time. */
export function takeTurn<Tx>(session: Session<Tx>, participant: string): void {
  lock(session, [lockNumber(`group ${participant}`)]);
}

// Numbers need no parameters, so this travels in the same message as BEGIN.
function lock<Tx>(session: Session<Tx>, numbers: readonly number[]): void {
  session.queue(
    numbers.length === 1
      ? `select pg_advisory_xact_lock(${numbers[0]})`
      : `select count(pg_advisory_xact_lock(key)) from unnest('{${numbers.join(',')}}'::bigint[]) as key`,
  );
}
