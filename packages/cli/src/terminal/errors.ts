import { inspect } from 'node:util';

export const EXIT = { ok: 0, problems: 1, usage: 2 } as const;

/** The command line or the project file is wrong. The message names the cause and the remedy. */
export class UsageError extends Error {
  override readonly name: string = 'UsageError';
}

export function exitCodeFor(error: unknown): number {
  const misconfigured = error instanceof Error && 'code' in error && error.code === 'INVALID_CONFIGURATION';
  return error instanceof UsageError || misconfigured ? EXIT.usage : EXIT.problems;
}

export function describeError(error: unknown): string {
  return process.env.DEBUG?.includes('quadrille') ? inspect(error) : messageOf(error);
}

/** Core has the same, but `--help` must not wait for core to load. */
export function messageOf(error: unknown): string {
  // A refused connection to a name with two addresses has no message of its own.
  if (error instanceof AggregateError && !error.message) return error.errors.map(messageOf).join('; ');
  return error instanceof Error ? error.message : String(error);
}
