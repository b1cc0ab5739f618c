import { inspect } from 'node:util';

const UNPRINTABLE = 'A value was thrown that cannot be shown as text. Throw an Error with a message.';

/** Stable identifiers for the errors that Quadrille throws. Later releases may add more. */
export type ErrorCode =
  | 'INVALID_DECLARATION'
  | 'INVALID_CONFIGURATION'
  | 'INVALID_SAGA_ID'
  | 'INVALID_EVENT'
  | 'INCOMPATIBLE_SCHEMA'
  | 'NOT_PROVISIONED'
  | 'MIGRATION_FAILED'
  | 'UNDECLARED_STEP'
  | 'UNKNOWN_SAGA'
  | 'NOT_WAITING_YET'
  | 'TRANSACTION_CLOSED'
  | 'TRANSACTION_ABORTED'
  | 'TIMED_OUT';

/** A mistake that the caller can mend. The message names the cause and the remedy. */
export class QuadrilleError extends Error {
  override readonly name: string = 'QuadrilleError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/**
 * Throw this from a handler when something it depends on is down. The work is tried again for as
 * long as it takes, and spends none of its retries. Quadrille throws it when Postgres is down.
 */
export class Unavailable extends Error {
  override readonly name: string = 'Unavailable';
}

/** Text for any value that can be thrown. It never throws itself. */
export function messageOf(error: unknown): string {
  try {
    // A refused connection to a name with two addresses has no message of its own.
    if (error instanceof AggregateError && !error.message) return error.errors.map(messageOf).join('; ');
    const message: unknown = error instanceof Error ? error.message : error;
    return typeof message === 'string' ? message : inspect(message);
  } catch {
    return UNPRINTABLE;
  }
}

export function stackOf(error: unknown): string | undefined {
  try {
    return error instanceof Error && typeof error.stack === 'string' ? error.stack : undefined;
  } catch {
    return undefined;
  }
}
