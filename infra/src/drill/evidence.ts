import { type HandlerDeclaration, modelOf } from '@quadrille/core/internal/flows';
import { readEnvelope } from '@quadrille/core/internal/wire';
import type { Rig } from './rig.ts';
import { declarationsOf, type PlannedOrder, servicesOf, type SystemAudit } from './system.ts';

export interface StoredOrder {
  readonly id: string;
  readonly key: string;
  readonly status: 'pending' | 'completed' | 'cancelled';
  readonly placedAt: number;
  readonly endedAt: number | null;
}

/** What one step, or the origin, has committed about one saga. */
export interface StoredState {
  readonly sagaId: string;
  readonly handler: string;
  readonly status: string;
}

export interface Published {
  readonly sagaId: string;
  readonly type: string;
  readonly id: string;
  /** Of a plan's commands and their answers. */
  readonly ask?: string;
  readonly causationId?: string;
  readonly sentAt?: number;
}

/** What the servers hold once the drill is over. */
export interface Evidence {
  readonly handlers: readonly HandlerDeclaration[];
  readonly audit: SystemAudit;
  readonly orders: readonly StoredOrder[];
  readonly states: readonly StoredState[];
  /** Every record of every topic, copies included. */
  readonly records: readonly Published[];
  readonly deadLetters: readonly { sagaId: string; handler: string; cause: string }[];
}

const ORDERS = `select id, idempotency_key as key, status,
  date_part('epoch', placed_at) * 1000 as "placedAt", date_part('epoch', ended_at) * 1000 as "endedAt" from orders`;
const STATES = 'select saga_id as "sagaId", handler, status from quadrille.states';
// An undo that overtakes a dead letter leaves it discarded.
const DEAD_LETTERS = `select saga_id as "sagaId", handler, cause ->> 'message' as cause
  from quadrille.tasks where status in ('dead', 'discarded')`;

export async function gatherEvidence(rig: Rig, planned: readonly PlannedOrder[]): Promise<Evidence> {
  const { system } = rig;
  const handlers = declarationsOf(system).flatMap((declaration) => declaration.handlers);
  const topics = [...new Set(handlers.flatMap((handler) => modelOf(handler).emits))].map(
    (event) => rig.prefix + event,
  );
  const fromAll = async <Row>(sql: string): Promise<Row[]> =>
    (await Promise.all(servicesOf(system).map((service) => rig.query<Row>(service, sql)))).flat();
  const records: Published[] = [];
  for await (const batch of rig.transport.read({ topics })) {
    for (const record of batch) {
      const { type, id, ask, causationId } = readEnvelope(record, record.topic.slice(rig.prefix.length));
      records.push({ sagaId: String(record.key), type, id, ask, causationId, sentAt: record.timestamp });
    }
  }
  return {
    handlers,
    records,
    states: await fromAll(STATES),
    deadLetters: await fromAll(DEAD_LETTERS),
    orders: await rig.query(system.origin, ORDERS),
    audit: await system.audit(rig, planned, records),
  };
}
