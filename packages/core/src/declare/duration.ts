import { QuadrilleError } from '../errors.ts';

/** A length of time, such as `'250ms'`, `'60s'`, `'5m'`, `'12h'` or `'30d'`. */
export type Duration = `${number}${'ms' | 's' | 'm' | 'h' | 'd'}`;

const UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const DURATION = /^(\d+(?:\.\d+)?)(ms|s|m|h|d)$/;

export function isDuration(text: unknown): text is Duration {
  return typeof text === 'string' && DURATION.test(text);
}

export function milliseconds(duration: Duration, setting = 'A duration'): number {
  const [, amount, unit = ''] = DURATION.exec(duration) ?? [];
  const scale = UNITS[unit];
  if (scale === undefined) {
    throw new QuadrilleError(
      'INVALID_DECLARATION',
      `${setting} is ${JSON.stringify(duration)}. Write a number and a unit, such as "250ms", "60s", "5m", "12h" or "30d".`,
    );
  }
  return Math.round(Number(amount) * scale);
}
