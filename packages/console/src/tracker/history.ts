import type { Note } from '@quadrille/core';
import type { Topology } from '@quadrille/core/internal/flows';
import { foldSagas, type SagaView } from '@quadrille/core/internal/observe';
import type { TrackedEvent } from './batch.ts';

/** What is stored under one saga id. */
export interface History {
  readonly events: TrackedEvent[];
  readonly notes: Note[];
  /** If a saga with this id has been deleted, the time of its last record. */
  deletedUntil?: number;
}

/**
 * After a deletion, events count only once the id has been begun anew: a late one alone would pass
 * for a saga that never ends. Notes always count, so work that fails today is never hidden.
 */
export function sagasIn(
  topology: Topology,
  { events, notes, deletedUntil }: History,
  isUnread?: (participant: string, event: TrackedEvent) => boolean,
): SagaView<TrackedEvent>[] {
  const isBeginning = ({ type, sagaStart }: TrackedEvent): boolean =>
    sagaStart !== undefined && topology.flows.some(({ starts }) => starts === type);
  const counted = deletedUntil === undefined || events.some(isBeginning) ? events : [];
  return foldSagas(topology, counted, notes, isUnread);
}

const URGENT: readonly SagaView['status'][] = ['running', 'compensating', 'needs-attention'];

/** Of the sagas that share an id, the one that stands for it: the most urgent, and of those the latest. */
export function foremostOf<Saga extends SagaView>(sagas: readonly Saga[]): Saga | undefined {
  const urgencyOf = ({ status, waitingOn, problems }: Saga): number =>
    2 * URGENT.indexOf(status) + Math.sign(waitingOn.length + problems.length);
  return sagas.toSorted((a, b) => urgencyOf(a) - urgencyOf(b)).at(-1);
}

export function isOfDeletedSaga({ deletedUntil }: History, record: TrackedEvent | Note): boolean {
  if (deletedUntil === undefined) return false;
  return (sagaStartOf(record) ?? timeOf(record)) <= deletedUntil;
}

/** Of a history with no record, 0. */
export function lastTimeIn({ events, notes }: History): number {
  return [...events, ...notes].reduce(
    (last, record) => Math.max(last, timeOf(record), sagaStartOf(record) ?? 0),
    0,
  );
}

function sagaStartOf(record: TrackedEvent | Note): number | undefined {
  return 'sagaStart' in record ? record.sagaStart : undefined;
}

function timeOf({ time }: TrackedEvent | Note): number {
  return typeof time === 'number' ? time : Date.parse(time);
}
