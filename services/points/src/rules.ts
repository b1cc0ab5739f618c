import type { DataOf, Rows } from '@quadrille/core';
import type { PaymentCharged } from '@shop/schemas';

const CENTS_PER_POINT = 100;
/** The most that a JSON number holds exactly. */
const MAX_POINTS = Number.MAX_SAFE_INTEGER;

export interface Credit {
  readonly customerId: string;
  readonly points: number;
}

export interface Account {
  points: number;
  readonly suspended: boolean;
}

export function earnedBy({ customerId, amountCents }: DataOf<typeof PaymentCharged>): Credit {
  return { customerId, points: Math.floor(amountCents / CENTS_PER_POINT) };
}

/** Credits the account, or returns why not. */
export function award(accounts: Rows<Account>, { customerId, points }: Credit): string | undefined {
  const account = accountOf(accounts, customerId);
  if (points > MAX_POINTS - account.points) return 'The points account cannot hold any more points.';
  if (account.suspended) return 'The points account is suspended.';
  account.points += points;
  return undefined;
}

/** A suspended account gives its points back like any other. */
export function revoke(accounts: Rows<Account>, { customerId, points }: Credit): void {
  accountOf(accounts, customerId).points -= points;
}

function accountOf(accounts: Rows<Account>, customerId: string): Account {
  const account = accounts.get(customerId);
  if (!account) throw new Error(`The points account of ${customerId} was not opened.`);
  return account;
}
