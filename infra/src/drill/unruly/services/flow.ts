import { event, type EventType, flow } from '@quadrille/core';
import type { Terms } from './terms.ts';

function fieldsOf(types: Record<string, unknown>): object[] {
  return Object.entries(types).map(([name, type]) => ({ name, type }));
}

function optionalRecord(name: string, types: Record<string, string>): unknown {
  return ['null', { type: 'record', name, fields: fieldsOf(types) }];
}

const FIELDS = fieldsOf({
  amountCents: 'int',
  quantity: 'int',
  sku: 'string',
  customerId: 'string',
  providerMs: ['null', 'int'],
  waits: 'boolean',
  mischief: optionalRecord('Mischief', { kind: 'string', site: 'string', times: 'int' }),
  meddling: optionalRecord('Meddling', {
    call: 'string',
    site: 'string',
    target: 'string',
    through: 'string',
  }),
});

function carryingTerms(name: string): EventType<Terms> {
  return event(name, { type: 'record', name: 'Terms', namespace: 'unruly', fields: FIELDS });
}

export const Opened = carryingTerms('deal.opened');
export const Closed = carryingTerms('deal.closed');
export const Dropped = carryingTerms('deal.dropped');
export const Approved = carryingTerms('approval.granted');
export const Withdrawn = carryingTerms('approval.withdrawn');
export const StockTaken = carryingTerms('stock.taken');
export const StockRefused = carryingTerms('stock.refused');
export const StockReturned = carryingTerms('stock.returned');
export const MoneyTaken = carryingTerms('money.taken');
export const MoneyRefused = carryingTerms('money.refused');
export const MoneyReturned = carryingTerms('money.returned');

export const dealFlow = flow('deal', { version: 1, starts: Opened, completes: Closed, cancels: Dropped });

/** From the sources, whether this runs built or not. */
export const MIGRATIONS = new URL('../../../../src/drill/unruly/services/migrations', import.meta.url);
