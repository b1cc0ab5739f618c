import { print, safe } from './output.ts';

export type Cell = string | number | null | undefined;

/** Aligned columns under their headings. Put the longest text last: that column is never padded. */
export function formatTable(headings: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const lines = [headings, ...rows].map((row) => row.map((cell) => safe(String(cell ?? '-'))));
  const widths = headings.map((_, column) =>
    lines.reduce((widest, line) => Math.max(widest, line[column]?.length ?? 0), 0),
  );
  const padded = lines.map((line) => line.map((cell, column) => cell.padEnd(widths[column] ?? 0)));
  return padded.map((line) => line.join('  ').trimEnd()).join('\n');
}

export function printTable(headings: readonly string[], rows: readonly (readonly Cell[])[]): void {
  print(formatTable(headings, rows));
}
