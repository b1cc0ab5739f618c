import { inspect, isDeepStrictEqual } from 'node:util';
import { type EventType, Unavailable } from '@quadrille/core';
import type { Queryable } from '@quadrille/core/internal/database';
import { messageOf } from '@quadrille/core/internal/text';
import { asReceived } from '@quadrille/core/internal/wire';
import { dump, type Table } from '../scratch/tables.ts';
import { outcomeOf } from './outside.ts';

export interface Saga {
  readonly sagaId: string;
  readonly ask?: string;
  /** For a reaction. */
  readonly event?: { readonly id: string };
}

/** Both forms of one handler, bound to one transaction. Results come as their receivers would see them. */
export interface Forms {
  readonly session: Queryable;
  readonly tables: readonly Table[];
  readonly one: (saga: Saga) => Promise<unknown>;
  readonly many: (sagas: readonly Saga[]) => Promise<readonly unknown[]>;
}

interface Trial {
  readonly results: readonly unknown[];
  readonly rows: readonly string[];
  readonly error?: string;
}

const SHOWN_ROWS = 4;

/** No rollback takes back what a reaction has published, so on trial that is only noted. */
export function onTrial(saga: Saga): [tried: Saga, published: readonly unknown[]] {
  const published: unknown[] = [];
  const publish = (event: EventType, data: unknown): void =>
    void published.push({ [event.name]: asReceived(event, data) });
  const tried = saga.event ? { ...saga, publish } : saga;
  return [tried, published];
}

/** A statement that locks rows also takes a lock on their table, which is what Postgres shows. */
export async function holdsRowLock(session: Queryable, tables: readonly Table[]): Promise<boolean> {
  const locks = await session.query(
    `select from pg_locks
     where pid = pg_backend_pid() and relation = any($1::text[]::regclass[]) and mode <> 'AccessShareLock'`,
    [tables.map(({ name }) => name)],
  );
  return locks.length > 0;
}

/** Tries both forms and rolls each back. If they differ, says how, and from which saga on. */
export async function differenceBetween(forms: Forms, sagas: readonly Saga[]): Promise<string | undefined> {
  if (!(await compare(forms, sagas))) return undefined;
  for (const [index, { sagaId }] of sagas.entries()) {
    const difference = await compare(forms, sagas.slice(0, index + 1));
    const earlier = sagas.slice(0, index).map((saga) => saga.sagaId);
    if (difference) return `for ${sagaId}${index > 0 ? `, after ${earlier.join(', ')}` : ''}: ${difference}`;
  }
  return undefined;
}

async function compare(forms: Forms, sagas: readonly Saga[]): Promise<string | undefined> {
  const plain = await trial(forms, () => oneByOne(forms, sagas));
  const set = await trial(forms, () => forms.many(sagas));
  if (isDeepStrictEqual(plain, set) || (plain.error && set.error)) return undefined;
  if (plain.error ?? set.error)
    return `only the ${plain.error ? 'plain' : 'set-based'} form throws: ${plain.error ?? set.error}`;
  if (set.results.length !== sagas.length)
    return `it gives ${set.results.length} results for ${sagas.length}.`;

  // What the plain form cannot repeat, such as a generated id, cannot be asked of the other.
  const again = await trial(forms, () => oneByOne(forms, sagas));
  for (const [index, expected] of plain.results.entries()) {
    const actual = set.results[index];
    const agrees = isDeepStrictEqual(expected, again.results[index])
      ? isDeepStrictEqual(expected, actual)
      : outcomeOf(expected) === outcomeOf(actual);
    if (!agrees) return `the plain form gives ${show(expected)}, and the set-based form ${show(actual)}.`;
  }
  const unstable = new Set(without(plain.rows, again.rows).map(tableOf));
  const [missing = '', extra = ''] = [without(plain.rows, set.rows), without(set.rows, plain.rows)].map(
    (rows) =>
      rows
        .filter((row) => !unstable.has(tableOf(row)))
        .slice(0, SHOWN_ROWS)
        .join(', '),
  );
  if (!missing && !extra) return undefined;
  return `only the plain form leaves [${missing}], and only the set-based form [${extra}].`;
}

async function oneByOne({ session, one }: Forms, sagas: readonly Saga[]): Promise<unknown[]> {
  const results: unknown[] = [];
  for (const saga of sagas) {
    await session.query('savepoint one_saga');
    results.push(await one(saga));
    if (outcomeOf(results.at(-1)) === 'refused') await session.query('rollback to savepoint one_saga');
  }
  return results;
}

async function trial({ session, tables }: Forms, run: () => Promise<readonly unknown[]>): Promise<Trial> {
  await session.query('savepoint trial');
  try {
    return { results: await run(), rows: await dump(session, tables) };
  } catch (error) {
    if (error instanceof Unavailable) throw error;
    return { results: [], rows: [], error: messageOf(error) || 'an error' };
  } finally {
    await session.query('rollback to savepoint trial');
  }
}

/** A row that is there twice is taken out twice. */
function without(rows: readonly string[], others: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const row of others) counts.set(row, (counts.get(row) ?? 0) + 1);
  return rows.filter((row) => {
    const left = counts.get(row) ?? 0;
    counts.set(row, left - 1);
    return left <= 0;
  });
}

function tableOf(row: string): string {
  return row.slice(0, row.indexOf(' {'));
}

function show(result: unknown): string {
  return inspect(result, { depth: null, breakLength: Infinity, compact: true });
}
