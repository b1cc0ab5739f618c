export function isoTime(time: number): string {
  return new Date(time).toISOString();
}

/** A length of time in its one most telling unit: `340ms`, `12s`, `5m`, `3h`, `9d`. */
export function span(ms: number): string {
  const units = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 };
  const [unit, size] = Object.entries(units).find(([, each]) => ms >= 2 * each) ?? ['ms', 1];
  return `${Math.max(0, Math.floor(ms / size))}${unit}`;
}
