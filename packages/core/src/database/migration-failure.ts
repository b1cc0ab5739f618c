import { messageOf, QuadrilleError, Unavailable } from '../errors.ts';
import { Contention, sqlStateOf } from './errors.ts';

/** A file that the server lacks, such as an extension's. It is in the class of I/O errors, but is no outage. */
const UNDEFINED_FILE = '58P01';
/** An enum's new value is used, or a table is altered while its deferred checks are still to come. */
const UNCOMMITTED = /^(55P04|55006)$/;

const SPLIT = 'If an earlier statement of the file must be committed first, move the rest into a new file.';
const REMEDIES: Partial<Record<string, string>> = {
  '42501': 'Grant this role the right, or have an administrator run "quadrille provision".',
  '25001':
    'Every file runs in a transaction. For an index, write IF NOT EXISTS or IF EXISTS in place of CONCURRENTLY, and where the table is large, first run the CONCURRENTLY statement by hand. Take any other such statement out, and run it by hand.',
};

/** Whether the file might pass once the files before it are committed. */
export function needsCommit(error: unknown): boolean {
  return UNCOMMITTED.test(sqlStateOf(error) ?? '');
}

/** Throws `MIGRATION_FAILED`, unless the error is an outage. `lastCommitted` is the last file that this run has committed. */
export function failed(what: string, lastCommitted?: string): (error: unknown) => never {
  return (error) => {
    const isLocked = error instanceof Contention;
    const state = sqlStateOf(error) ?? '';
    if (error instanceof Unavailable && !isLocked && state !== UNDEFINED_FILE) throw error;
    const remedy = isLocked
      ? 'End the transaction that holds it, which pg_stat_activity shows, and try again.'
      : needsCommit(error)
        ? SPLIT
        : REMEDIES[state];
    const outcome = lastCommitted
      ? `only the files up to ${lastCommitted} were applied`
      : 'nothing was changed';
    const message = `${what} failed, and ${outcome}: ${messageOf(error)}${remedy ? `. ${remedy}` : ''}`;
    throw new QuadrilleError('MIGRATION_FAILED', message, { cause: error });
  };
}
