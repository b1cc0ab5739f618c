import { causePattern } from '@quadrille/core/internal/observe';
import type { Command } from 'commander';
import { asText, asTime } from '../terminal/arguments.ts';
import type { DeadLetterNote } from './journal.ts';

export interface Filter {
  readonly participant?: string;
  readonly handler?: string;
  readonly saga?: string;
  readonly event?: string;
  readonly cause?: string;
  readonly since?: number;
  readonly until?: number;
}

export function withFilters(command: Command): Command {
  return command
    .option('--participant <name>', "only this participant's", asText)
    .option('--handler <name>', "only this handler's", asText)
    .option('--saga <id>', "only this saga's", asText)
    .option('--event <name>', 'only those of this event', asText)
    .option('--cause <text>', 'only those whose cause contains this text', asText)
    .option('--since <time>', 'only those made since, such as 2h or 2026-03-01T09:30:00Z', asTime)
    .option('--until <time>', 'only those made before', asTime);
}

export function isFiltered({ participant, handler, saga, event, cause, since, until }: Filter): boolean {
  return (participant ?? handler ?? saga ?? event ?? cause ?? since ?? until) !== undefined;
}

/** As the console's list of repairs shows it. */
export function filterOnRecord({
  participant,
  handler,
  saga,
  event,
  cause,
  since,
  until,
}: Filter): Record<string, string> {
  const [from, to] = [since, until].map((time) =>
    time === undefined ? undefined : new Date(time).toISOString(),
  );
  const all = { participant, handler, sagaId: saga, event, cause, since: from, until: to };
  return Object.fromEntries(
    Object.entries(all).flatMap(([name, value]) => (value ? [[name, value.slice(0, 256)]] : [])),
  );
}

export function matches(filter: Filter, letter: DeadLetterNote): boolean {
  const is = (wanted: string | undefined, actual: string | null | undefined): boolean =>
    wanted === undefined || wanted === actual;
  const { cause, sagaId } = letter;
  // The pattern is what `sagas --stuck` shows, so that it can be pasted.
  const causes = [cause.kind, cause.message, causePattern(cause, sagaId)];
  const time = Date.parse(letter.time);
  return (
    is(filter.participant, letter.participant) &&
    (is(filter.handler, letter.handler) || is(filter.handler, letter.storedAs)) &&
    is(filter.saga, sagaId) &&
    is(filter.event, letter.event?.type) &&
    causes.some((text) => text.toLowerCase().includes(filter.cause?.toLowerCase() ?? '')) &&
    time >= (filter.since ?? 0) &&
    time < (filter.until ?? Infinity)
  );
}
