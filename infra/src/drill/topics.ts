import type { HandlerDeclaration } from '@quadrille/core/internal/flows';
import type { Finding } from '../audit/audit.ts';
import type { Evidence } from './evidence.ts';

export interface TopicReview {
  readonly violations: readonly Finding[];
  /** Records that repeat another under the same event id, which is allowed. */
  readonly copies: number;
  /** Steps whose undo came first, and whose trigger came all the same. */
  readonly earlyUndos: number;
}

/** The events that were emitted on the way to this status. */
function committedBy(handler: HandlerDeclaration | undefined, status: string): string[] {
  let paths: Record<string, (string | undefined)[]> = {};
  if (handler?.kind === 'origin' || handler?.kind === 'plan') {
    const { starts, completes, cancels } = handler.flow;
    paths = { running: [starts], completed: [starts, completes], cancelled: [starts, cancels] };
  } else if (handler?.kind === 'step' && !handler.serves) {
    const { succeeds, refuses, undo } = handler;
    const done = [succeeds];
    paths = { done, confirmed: done, reversing: done, undone: [succeeds, undo?.emits], refused: [refuses] };
  }
  return (paths[status] ?? []).filter((event) => event !== undefined);
}

/** Holds Kafka against the databases: one event for each that was committed, and no other. */
export function reviewTopics({ handlers, states, records }: Evidence): TopicReview {
  const violations: Finding[] = [];
  const tallies = new Map<string, { orderId: string; type: string; committed: boolean; ids: Set<string> }>();
  const tallyOf = (orderId: string, type: string): { committed: boolean; ids: Set<string> } => {
    const tally = tallies.get(`${type} ${orderId}`) ?? { orderId, type, committed: false, ids: new Set() };
    tallies.set(`${type} ${orderId}`, tally);
    return tally;
  };
  const isPublished = (orderId: string, type: string): boolean =>
    Boolean(tallies.get(`${type} ${orderId}`)?.ids.size);

  // A command may be answered many times, so the system's own audit holds a plan's asks against its books.
  for (const { sagaId, type, id, ask } of records) if (!ask) tallyOf(sagaId, type).ids.add(id);
  let earlyUndos = 0;
  for (const { sagaId, handler: name, status } of states) {
    const handler = handlers.find((each) => each.name === name);
    for (const type of committedBy(handler, status)) tallyOf(sagaId, type).committed = true;
    if (handler?.kind === 'step' && status === 'blocked') {
      // A plan undoes only what it has asked.
      if (handler.serves || handler.on.every(({ event }) => isPublished(sagaId, event))) earlyUndos++;
    } else if (handler?.kind === 'origin' || handler?.kind === 'plan') {
      if (isPublished(sagaId, handler.flow.completes) && isPublished(sagaId, handler.flow.cancels))
        violations.push({ orderId: sagaId, problem: 'Kafka has both of its endings' });
    }
  }

  let events = new Set(records.flatMap(({ ask, id }) => (ask ? id : []))).size;
  for (const { orderId, type, committed, ids } of tallies.values()) {
    events += ids.size;
    if (!committed) violations.push({ orderId, problem: `${type} is on Kafka, but was never committed` });
    else if (ids.size === 0)
      violations.push({ orderId, problem: `${type} was committed, but is not on Kafka` });
    else if (ids.size > 1) violations.push({ orderId, problem: `${type} was emitted ${ids.size} times` });
  }
  return { violations, copies: records.length - events, earlyUndos };
}
