import type { CallContext } from '@quadrille/core';
import type { CardAuthorised, CardRequested } from './events.generated.ts';

/** It carries the order's id, a key that makes a repeated request harmless, and when to give up. */
export type BankCall = CallContext<unknown>;

/** The card processor, which is outside our transactions. A call that throws may still have taken effect. */
export interface Bank {
  authorise(call: BankCall, request: CardRequested): Promise<CardAuthorised | 'declined'>;
  /** What became of the `authorise` that had this call's key. */
  findAuthorisation(call: BankCall): Promise<CardAuthorised | 'declined' | undefined>;
  release(call: BankCall, held: CardAuthorised): Promise<void>;
  capture(call: BankCall, held: CardAuthorised): Promise<void>;
  /** Whether the `capture` that had this call's key took effect. */
  hasCaptured(call: BankCall): Promise<boolean>;
}
