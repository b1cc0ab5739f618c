import { messageOf, QuadrilleError, Unavailable } from '../errors.ts';

/** Postgres could not be reached, or cannot take writes. The transaction may or may not have committed. */
export class DatabaseUnavailable extends Unavailable {
  constructor(cause: unknown) {
    super(refusalIn(cause) ?? `Postgres is unavailable: ${messageOf(cause)}`, { cause });
  }
}

/** An outage that was met before any statement, so the work in hand cannot be its cause. */
export class NoConnection extends DatabaseUnavailable {}

/** A deadlock or a lock timeout: nobody's fault, and worth trying again at once. */
export class Contention extends Unavailable {
  constructor(cause: unknown) {
    const did = sqlStateOf(cause) === NOT_SERIALIZABLE ? 'changed the same data' : 'holds a lock';
    super(`Another transaction ${did}: ${messageOf(cause)}`, { cause });
  }
}

/** Fails a group, so that the handler runs again alone. */
export class NeedsOwnTransaction extends Error {
  constructor(why: string) {
    super(`A handler cannot share its transaction, because ${why}. It will run again alone.`);
  }
}

export const READ_ONLY = '25006';
export const DISK_FULL = '53100';
const NOT_SERIALIZABLE = '40001';
const NO_DATABASE = '3D000';

const CONTENTION = /^(40001|40P01|55P03)$/;
// Connections, resources but a configured limit, shutdown, I/O, a read-only standby, and our own idle timeout.
const OUTAGE = /^(08|53(?!400)|57P|580|25006$|25P03$)/;
// Credentials, or a database that does not exist.
const NO_LOGIN = /^(28|3D000$)/;
// At login, a right or a setting that is denied.
const DENIED = /^(42|22)/;
/** The driver's own words for settings that cannot work. */
const MISCONFIGURED = /does not support SSL|^SASL|certificate/i;

/** The SQLSTATE of an error, or of one that an ORM or a handler has wrapped. */
export function sqlStateOf(error: unknown, depth = 0): string | undefined {
  if (typeof error !== 'object' || error === null || depth > 4) return undefined;
  if ('severity' in error && 'code' in error && typeof error.code === 'string') return error.code;
  // Prisma puts its driver's error in `meta`, and renames the code.
  if ('originalCode' in error && typeof error.originalCode === 'string') return error.originalCode;
  if ('driverAdapterError' in error) return sqlStateOf(error.driverAdapterError, depth + 1);
  if ('meta' in error && 'clientVersion' in error) return sqlStateOf(error.meta, depth);
  return 'cause' in error ? sqlStateOf(error.cause, depth + 1) : undefined;
}

export function contentionIn(error: unknown): Contention | undefined {
  if (error instanceof Contention) return error;
  return CONTENTION.test(sqlStateOf(error) ?? '') ? new Contention(error) : undefined;
}

/** For an error straight from the driver, where no SQLSTATE means that the connection failed. */
export function classify(error: unknown): unknown {
  if (error instanceof Unavailable || error instanceof QuadrilleError) return error;
  const state = sqlStateOf(error);
  if (state === undefined) return new DatabaseUnavailable(error);
  return NO_LOGIN.test(state) ? new NoConnection(error) : (faultIn(error) ?? error);
}

/** For an error from a user's statement, which may also have failed before it was sent. */
export function faultIn(error: unknown): Unavailable | undefined {
  return OUTAGE.test(sqlStateOf(error) ?? '') ? new DatabaseUnavailable(error) : contentionIn(error);
}

/** The server or the driver turned the connection down, and waiting will not change that. */
export function isRefusal(error: unknown): boolean {
  if (!(error instanceof NoConnection)) return false;
  const state = sqlStateOf(error) ?? '';
  return NO_LOGIN.test(state) || DENIED.test(state) || MISCONFIGURED.test(messageOf(error.cause));
}

/** A server that turns a login down is up, so "unavailable" would send its reader the wrong way. */
function refusalIn(cause: unknown): string | undefined {
  const state = sqlStateOf(cause) ?? '';
  if (!NO_LOGIN.test(state)) return undefined;
  const remedy = state === NO_DATABASE ? 'Create it, or correct its name' : 'Check the user and the password';
  return `Postgres refused the connection: ${messageOf(cause)}. ${remedy}.`;
}

export function isTimeout(error: unknown): error is QuadrilleError {
  return error instanceof QuadrilleError && error.code === 'TIMED_OUT';
}

export function timedOut(timeoutMs: number, cause?: unknown): QuadrilleError {
  if (isTimeout(cause)) return cause;
  return new QuadrilleError(
    'TIMED_OUT',
    `The code that was given "tx" held its transaction for over ${timeoutMs} ms. Move slow work out of it, as into an effect, or raise "handlerTimeout".`,
    { cause },
  );
}

export function aborted(cause?: unknown): QuadrilleError {
  return new QuadrilleError(
    'TRANSACTION_ABORTED',
    'The transaction was lost, because a handler caught an SQL error and went on. Let the error escape, or refuse.',
    { cause },
  );
}

export function endedByHandler(statement: string, cause?: unknown): QuadrilleError {
  return new QuadrilleError(
    'TRANSACTION_ABORTED',
    `The transaction was lost, because the code that was given "tx" ran ${statement}. Quadrille ends the transaction: remove that statement, or use a savepoint.`,
    { cause },
  );
}

export function closed(): QuadrilleError {
  return new QuadrilleError(
    'TRANSACTION_CLOSED',
    'This "tx" was used after the function that was given it had returned. Await every query.',
  );
}
