import type { Queryable, Session } from './session.ts';

/** Limits in milliseconds, set for one transaction so that they work through PgBouncer. Zero is none. */
export interface Limits {
  /** For one statement, and for a pause between statements: a frozen instance loses its locks. */
  readonly timeoutMs: number;
  readonly lockTimeoutMs: number;
}

export const DEFAULT_LIMITS: Limits = { timeoutMs: 30_000, lockTimeoutMs: 5000 };

export interface Database<Tx> extends Queryable {
  /** Resolves only once Postgres has answered that it committed. */
  transaction<Result>(work: (session: Session<Tx>) => Promise<Result>, limits?: Limits): Promise<Result>;
  /** The session behind a `tx`, whether Quadrille lent it or the caller opened it. */
  join(tx: Tx): Session<Tx>;
  /** True where handlers' statements cannot be seen, so that one transaction may run only one handler. */
  readonly isOpaque?: boolean;
  close(): Promise<void>;
}

/** The Postgres settings that enforce the limits. */
export function settingsFor({ timeoutMs, lockTimeoutMs }: Limits): [name: string, value: number][] {
  // The server's limits come a moment after ours, so that a slow handler is reported as one.
  const serverMs = timeoutMs && timeoutMs + 1000;
  return [
    ['idle_in_transaction_session_timeout', serverMs],
    ['statement_timeout', serverMs],
    ['lock_timeout', lockTimeoutMs],
  ];
}

/** The same, as calls for a SELECT. */
export function callsFor(limits: Limits): string[] {
  return settingsFor(limits).map(([name, ms]) => `pg_catalog.set_config('${name}', '${ms}', true)`);
}
