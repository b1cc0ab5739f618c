import { declarationOf, definitionOf, type ParticipantDeclaration } from '@quadrille/core/internal';
import { inventory } from '@shop/inventory';
import { order } from '@shop/order';
import { payment } from '@shop/payment';
import { points } from '@shop/points';
import type { Variables } from '../shop/service-process.ts';
import type { ServiceName } from '../shop/services.ts';

/** The services that take part in the saga. The gateway stands for the outside world. */
export type Member = Exclude<ServiceName, 'gateway'>;

const PARTICIPANTS: Record<Member, { readonly name: string }> = { order, inventory, payment, points };
export const MEMBERS = Object.keys(PARTICIPANTS) as Member[];

export const INSTANCES = 2;
export const SESSION_TIMEOUT_MS = 3000;
/** Of the orders that each instance takes. One outlasts an outage of Kafka, even on a slow machine; the other does not. */
export const ORDER_DEADLINES = ['60s', '10s'];

export function declarationFor(member: Member): ParticipantDeclaration {
  return declarationOf(definitionOf(PARTICIPANTS[member]));
}

/** Every wait is short, so that a fault of a few seconds outlasts it. */
export function environmentFor(seed: number): Variables {
  return {
    GROUP_COMMIT: 'true',
    DATABASE_POOL_SIZE: '8',
    KAFKA_SESSION_TIMEOUT: `${SESSION_TIMEOUT_MS}ms`,
    HANDLER_TIMEOUT: '3s',
    RETRY_SCHEDULE: '200ms,500ms,1s,1s,1s,2s,2s,2s',
    PRUNE_AFTER: '',
    GATEWAY_TIMEOUT: '1s',
    GATEWAY_SETTLE: '2s',
    SANDBOX_SEED: String(seed),
    SANDBOX_RATES: 'decline=0.08,hang=0.04,lose-reply=0.04,charge-late=0.04',
  };
}
