import { declarationOf, definitionOf, type ParticipantDeclaration } from '@quadrille/core/internal/flows';
import type { Audit } from '../audit/audit.ts';
import type { Variables } from '../shop/service-process.ts';
import type { Published } from './evidence.ts';
import type { Rig } from './rig.ts';
import type { Lag } from './slow-statements.ts';

export interface PlannedOrder<Request = unknown> {
  /** Its `Idempotency-Key`. */
  readonly key: string;
  readonly story: string;
  /** It must never complete. */
  readonly doomed: boolean;
  readonly request: Request;
  /** Set if the customer cancels it, this long after it was accepted. */
  readonly cancelAfterMs?: number;
  /** A handler that fails on it every time, and so may make a dead letter of it. */
  readonly parkedBy?: string;
}

export interface SystemAudit extends Audit {
  /** Sentences on what the run put to the test. */
  readonly remarks?: readonly string[];
}

/**
 * Services for the drill to break. Each is a process that `serve` runs, and they pay through the sandbox gateway.
 * The origin takes `POST /orders` and `POST /orders/:id/cancel`, and has a table `orders`, as the shop's does.
 */
export interface System<Request = unknown> {
  readonly title: string;
  /** What `participant()` returned. */
  readonly participants: readonly { readonly name: string }[];
  /** The participant that takes the orders. */
  readonly origin: string;
  /** The built script of a participant, and its arguments. */
  commandOf(service: string): string[];
  /** Settings besides the drill's own. Instances count from 0. */
  environmentOf(instance: number): Variables;
  /** Delays that an instance's statements meet all the time, besides those of a fault. */
  lagOf?(seed: number, instance: string): Lag;
  planOrders(seed: number, count: number): PlannedOrder<Request>[];
  /** Runs once every service is ready, before the first order. */
  prepare?(rig: Rig, sagas: number): Promise<void>;
  /** Reconciles the system's own books. */
  audit(
    rig: Rig,
    orders: readonly PlannedOrder<Request>[],
    records: readonly Published[],
  ): Promise<SystemAudit>;
}

export function servicesOf({ participants }: System): string[] {
  return participants.map(({ name }) => name);
}

export function declarationsOf({ participants }: System): ParticipantDeclaration[] {
  return participants.map((participant) => declarationOf(definitionOf(participant)));
}
