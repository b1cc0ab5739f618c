import { messageOf, QuadrilleError, Unavailable } from '../errors.ts';

/** Postgres could not be reached, or cannot take writes. The transaction may or may not have committed. */
export class DatabaseUnavailable extends Unavailable {
  constructor(cause: unknown) {
    super(`Postgres is unavailable: ${messageOf(cause)}`, { cause });
  }
}

/** A deadlock or a lock timeout: nobody's fault, and worth trying again at once. */
export class Contention extends Unavailable {
  constructor(cause: unknown) {
    super(`Another transaction holds a lock: ${messageOf(cause)}`, { cause });
  }
}

const CONTENTION = /^(40001|40P01|55P03)$/;
// Connections, resources, shutdown, I/O, a read-only standby, and our own idle timeout.
const OUTAGE = /^(08|53|57P|58|25006$|25P03$)/;
// Credentials, or a database that does not exist.
const REFUSED = /^(28|3D000$)/;

/** The SQLSTATE of an error, or of one that an ORM or a handler has wrapped. */
export function sqlStateOf(error: unknown, depth = 0): string | undefined {
  if (typeof error !== 'object' || error === null || depth > 4) return undefined;
  if ('severity' in error && 'code' in error && typeof error.code === 'string') return error.code;
  return 'cause' in error ? sqlStateOf(error.cause, depth + 1) : undefined;
}

export function contentionIn(error: unknown): Contention | undefined {
  return CONTENTION.test(sqlStateOf(error) ?? '') ? new Contention(error) : undefined;
}

/** For an error straight from the driver, where no SQLSTATE means that the connection failed. */
export function classify(error: unknown): unknown {
  if (error instanceof Unavailable || error instanceof QuadrilleError) return error;
  const state = sqlStateOf(error);
  if (state === undefined || OUTAGE.test(state) || REFUSED.test(state)) return new DatabaseUnavailable(error);
  return contentionIn(error) ?? error;
}

/** For an error from a user's statement, which may also have failed before it was sent. */
export function faultIn(error: unknown): Unavailable | undefined {
  return OUTAGE.test(sqlStateOf(error) ?? '') ? new DatabaseUnavailable(error) : contentionIn(error);
}

/** The server answered, and waiting will not change its answer. */
export function isRefusal(error: unknown): boolean {
  return REFUSED.test(sqlStateOf(error) ?? '');
}
