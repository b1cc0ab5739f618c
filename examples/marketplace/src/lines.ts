import type { Line, StockRequested } from './events.generated.ts';

export function total(lines: readonly Line[]): number {
  return lines.reduce((sum, { cents }) => sum + cents, 0);
}

export function bySeller(lines: readonly Line[]): StockRequested[] {
  const sellers = new Set(lines.map(({ sellerId }) => sellerId));
  return [...sellers].map((sellerId) => ({
    sellerId,
    lines: lines.filter((line) => line.sellerId === sellerId),
  }));
}
