import type { DataOf, Rows } from '@quadrille/core';
import type { InventoryDeducted } from '@shop/schemas';
import type { Payment, Wallet } from './queries.ts';

export function dueFor(order: DataOf<typeof InventoryDeducted>): Payment {
  return { customerId: order.customerId, amountCents: order.totalCents, payment: order.payment };
}

/** The wallet that a payment moves, if any. */
export function walletsOf({ customerId, amountCents, payment }: Payment): string[] {
  return payment === 'wallet' && amountCents !== 0 ? [customerId] : [];
}

/** Returns false, and takes nothing, if the wallet holds too little. */
export function chargeWallet(wallets: Rows<Wallet>, { customerId, amountCents }: Payment): boolean {
  const wallet = wallets.get(customerId);
  if (!wallet || wallet.balanceCents < amountCents) return false;
  wallet.balanceCents -= amountCents;
  return true;
}

/** A wallet gets its money back here. The gateway has already refunded a card. */
export function refund(wallets: Rows<Wallet>, paid: Payment): void {
  for (const customerId of walletsOf(paid)) {
    const wallet = wallets.get(customerId);
    if (!wallet) throw new Error(`The wallet of ${customerId} was charged, but is not in the database.`);
    wallet.balanceCents += paid.amountCents;
  }
}
