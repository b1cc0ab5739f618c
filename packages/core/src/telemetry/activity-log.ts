import type { Logger } from 'pino';
import type { Activity } from './activity.ts';

/** One line for each thing done to a saga. Duplicates and other skips show only at `debug`. */
export function logActivity(
  log: Logger,
  { sagaId, ask, handler, eventId, eventType, work, action, cause }: Activity,
): void {
  const level =
    action === 'dead-letter'
      ? 'error'
      : cause || action === 'unknown-outcome'
        ? 'warn'
        : action === 'skip'
          ? 'debug'
          : 'info';
  if (log.isLevelEnabled(level))
    log[level]({ sagaId, ask, step: handler, eventId, event: eventType, work, action, cause }, action);
}
