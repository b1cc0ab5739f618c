export function number(value: number): string {
  return value.toLocaleString('en');
}

export function count(value: number, noun: string): string {
  return `${number(value)} ${noun}${value === 1 ? '' : 's'}`;
}

export function duration(milliseconds: number): string {
  const ms = Math.max(0, Math.round(milliseconds));
  if (ms < 1000) return `${ms} ms`;
  if (ms < 10_000) return `${(ms / 1000).toFixed(1)} s`;
  if (ms < 120_000) return `${Math.floor(ms / 1000)} s`;
  if (ms < 7_200_000) return `${Math.floor(ms / 60_000)} min`;
  return ms < 172_800_000 ? `${Math.floor(ms / 3_600_000)} h` : `${Math.floor(ms / 86_400_000)} days`;
}

export function between(from: string, to?: string | null): string {
  return duration((to ? Date.parse(to) : Date.now()) - Date.parse(from));
}

/** In the reader's time zone, as a `datetime-local` field holds it. */
export function localTime(time: string): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return '';
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

const ZONES = new Intl.DateTimeFormat('en', { timeZoneName: 'short' });

/** The reader's, such as Europe/Berlin. */
export const TIME_ZONE = ZONES.resolvedOptions().timeZone;

/** What the reader's zone is called at that time of the year, such as EDT or GMT+2. */
export function zoneAt(time: string): string | undefined {
  return ZONES.formatToParts(new Date(time)).find(({ type }) => type === 'timeZoneName')?.value;
}

export function sentence(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll('-', ' ');
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
