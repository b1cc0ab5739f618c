import { cpus, totalmem } from 'node:os';
import { DIRECT, GROUPED, LIMIT, PLAIN, PLAN, type Row, SINGLE } from './scenarios.ts';

const fixed = (value: number | undefined, digits: number): string => value?.toFixed(digits) ?? '';

export function describeMachine(): string {
  return `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`;
}

export function printRows(rows: readonly Row[]): void {
  const figures = rows
    .filter((row) => row.sagasPerSecond)
    .map(({ name, sagasPerSecond, timesDirect, p50Ms, p99Ms, peakRssMb }) => [
      name,
      {
        'sagas/s': fixed(sagasPerSecond, 0),
        '× direct': fixed(timesDirect, 2),
        'p50 ms': fixed(p50Ms, 1),
        'p99 ms': fixed(p99Ms, 1),
        'peak MB': fixed(peakRssMb, 0),
      },
    ]);
  if (figures.length > 0) printTable('', figures as [string, Record<string, string>][]);
  const measured = rows.filter((row) => Object.keys(row.cpuMs ?? {}).length > 0);
  const cpuOf = ({ cpuMs = {} }: Row): Record<string, string> =>
    Object.fromEntries(Object.entries(cpuMs).map(([name, used]) => [name, fixed(used, 3)]));
  if (measured.length > 0)
    printTable(
      'CPU ms per saga',
      measured.map((row) => [row.name, cpuOf(row)]),
    );
  const fanned = rows.flatMap(({ name, branches }): [string, Record<string, string>][] =>
    branches ? [[name, branches]] : [],
  );
  if (fanned.length > 0) printTable('Branches', fanned);
  const idle = rows.find((row) => row.idlePercent !== undefined);
  if (idle) console.log(`\nIdle, the busiest service uses ${fixed(idle.idlePercent, 2)}% of a core.`);
}

function printTable(corner: string, rows: readonly [string, Record<string, string>][]): void {
  const columns = Object.keys(rows[0]?.[1] ?? {});
  const width = Math.max(corner.length, ...rows.map(([name]) => name.length));
  const line = (name: string, cell: (column: string) => string): string =>
    name.padEnd(width) +
    columns.map((column) => cell(column).padStart(Math.max(column.length, 7) + 2)).join('');
  const lines = rows.map(([name, cells]) => line(name, (column) => cells[column] ?? ''));
  console.log(['', line(corner, (column) => column), ...lines].join('\n'));
}

export function summaryOf(rows: readonly Row[]): Record<string, number | null> {
  const [direct, grouped] = [DIRECT, GROUPED].map((name) => rows.find((row) => row.name === name));
  const rounded = (value: number | undefined): number | null =>
    value === undefined ? null : Number(value.toFixed(2));
  // Each was measured beside a direct of its own, minutes from the one that is reported.
  const scaled = (name: string): number | null => {
    const times = rows.find((row) => row.name === name)?.timesDirect;
    return rounded(times && direct?.sagasPerSecond && times * direct.sagasPerSecond);
  };
  return {
    sagasPerSecond: rounded(grouped?.sagasPerSecond),
    directSagasPerSecond: rounded(direct?.sagasPerSecond),
    p50Ms: rounded(grouped?.p50Ms),
    p99Ms: rounded(grouped?.p99Ms),
    directP50Ms: rounded(direct?.p50Ms),
    peakRssMb: rounded(grouped?.peakRssMb),
    plainSagasPerSecond: scaled(PLAIN),
    singleSagasPerSecond: scaled(SINGLE),
    limitSagasPerSecond: scaled(LIMIT),
    planSagasPerSecond: scaled(PLAN),
  };
}
