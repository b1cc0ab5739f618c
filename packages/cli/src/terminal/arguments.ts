import { duration } from '@quadrille/core/host';
import { milliseconds } from '@quadrille/core/internal/text';
import { InvalidArgumentError } from 'commander';
import { z } from 'zod';

const zonedTime = z.union([
  z.iso.datetime({ offset: true }),
  z.iso.datetime({ offset: true, precision: -1 }),
]);

/** A duration ago, a day in UTC, or a time with its zone. One with no zone would be a guess. */
export function asTime(typed: string): number {
  const text = typed.trim();
  const ago = duration.safeParse(text).data;
  if (ago) return Date.now() - milliseconds(ago);
  const time = text.toUpperCase().replace(' ', 'T');
  if (zonedTime.safeParse(time).success || z.iso.date().safeParse(time).success) return Date.parse(time);
  throw new InvalidArgumentError(
    'Write how long ago (15m, 2h, 7d), a day in UTC (2026-03-01), or a time with its zone (2026-03-01T09:30:00Z).',
  );
}

export function asDuration(typed: string): number {
  const { data } = duration.safeParse(typed.trim());
  if (data) return milliseconds(data);
  throw new InvalidArgumentError('Write a number and a unit, such as 500ms, 30s or 5m.');
}

export function wholeFrom(least: number): (typed: string) => number {
  return (typed) => {
    if (/^\d{1,15}$/.test(typed.trim()) && Number(typed) >= least) return Number(typed);
    throw new InvalidArgumentError(`Write a whole number, ${least} or more.`);
  };
}

/** An unset shell variable must not turn a filter into one that matches everything. */
export function asText(typed: string): string {
  if (typed.trim()) return typed.trim();
  throw new InvalidArgumentError('It is empty.');
}

/** For an option that may be given more than once. */
export function asList(typed: string, earlier: readonly string[] = []): string[] {
  return [...new Set([...earlier, asText(typed)])];
}
