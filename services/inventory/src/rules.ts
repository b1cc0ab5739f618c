import type { Rows } from '@quadrille/core';
import type { Item } from '@shop/schemas';

export interface Level {
  onHand: number;
  frozen: number;
}

export interface Order {
  readonly items: readonly Item[];
}

/** One line for each SKU, however often the order names it. */
export function linesOf({ items }: Order): readonly Item[] {
  if (items.length === 1) return items;
  const quantities = new Map<string, number>();
  for (const { sku, quantity } of items) quantities.set(sku, (quantities.get(sku) ?? 0) + quantity);
  return [...quantities].map(([sku, quantity]) => ({ sku, quantity }));
}

export function skusOf({ items }: Order): string[] {
  return items.map((item) => item.sku);
}

/** Freezes line after line, and stops at the first SKU that is short, which it returns. */
export function freeze(stock: Rows<Level>, order: Order): string | undefined {
  for (const { sku, quantity } of linesOf(order)) {
    const level = stock.get(sku);
    if (!level || level.onHand - level.frozen < quantity) return sku;
    level.frozen += quantity;
  }
  return undefined;
}

export function release(stock: Rows<Level>, { items }: Order): void {
  for (const { sku, quantity } of items) levelOf(stock, sku).frozen -= quantity;
}

export function ship(stock: Rows<Level>, order: Order): void {
  release(stock, order);
  for (const { sku, quantity } of order.items) levelOf(stock, sku).onHand -= quantity;
}

function levelOf(stock: Rows<Level>, sku: string): Level {
  const level = stock.get(sku);
  if (!level) throw new Error(`Stock of ${sku} was frozen, but is not in the database.`);
  return level;
}
