import type {
  CardRequested,
  CheckoutStarted,
  Line,
  PayoutRequested,
  StockRequested,
} from './events.generated.ts';

function total(lines: readonly Line[]): number {
  return lines.reduce((sum, { cents }) => sum + cents, 0);
}

export function bySeller(lines: readonly Line[]): StockRequested[] {
  const sellers = new Set(lines.map(({ sellerId }) => sellerId));
  return [...sellers].map((sellerId) => ({
    sellerId,
    lines: lines.filter((line) => line.sellerId === sellerId),
  }));
}

/** What the customer is to pay. */
export function billOf({ customerId, lines }: CheckoutStarted): CardRequested {
  return { customerId, cents: total(lines) };
}

/** What one seller is to get. */
export function shareOf({ sellerId, lines }: StockRequested): PayoutRequested {
  return { sellerId, cents: total(lines) };
}
