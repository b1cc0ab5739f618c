import type { Note } from '@quadrille/core';
import { foldSagas, type SagaView } from '@quadrille/core/internal/observe';
import { ownTopics } from '@quadrille/core/internal/wire';
import { Progress } from '../terminal/progress.ts';
import type { System } from '../topics/connect.ts';
import { isNote, type Recorded, recordedIn } from '../topics/recorded.ts';

export interface Saga extends SagaView {
  readonly id: string;
}

export interface Scope {
  readonly flow?: string;
  /** Only sagas that began at or after this time. */
  readonly since?: number;
}

export type LostRecords = Extract<Note, { type: 'records-lost' }>;

/**
 * Folds every saga on the topics. Where they are partitioned alike, it holds one partition's sagas at a time.
 * The notes of lost records, which belong to no saga, are put into `losses` by their id.
 */
export async function* scanSagas(
  system: System,
  { flow, since }: Scope,
  losses?: Map<string, LostRecords>,
): AsyncGenerator<Saga> {
  const { transport, topology, eventTopics, journalTopic } = system;
  const topics = [...eventTopics, journalTopic];
  const offsets = await transport.offsets(topics);
  const partitions = [...new Set(offsets.map(({ partition }) => partition))];
  const alike = offsets.length === topics.length * partitions.length;
  const from = since === undefined ? undefined : { timestamp: since };
  const total = offsets.reduce((sum, { start, end }) => sum + end - start, 0);
  const progress = new Progress('Records read', from ? undefined : total);

  try {
    for (const partition of alike ? partitions : [undefined]) {
      const sagas = new Map<string, { events: Omit<Recorded, 'sagaId' | 'record'>[]; notes: Note[] }>();
      for await (const batch of transport.read({ topics, partition, from })) {
        for (const entry of batch.map((record) => recordedIn(system, record))) {
          const { sagaId, record, ...envelope } = entry;
          if (sagaId === null) continue;
          const saga = sagas.get(sagaId) ?? { events: [], notes: [] };
          sagas.set(sagaId, saga);
          const note = isNote(entry) ? ownTopics.journal.parse(record.value) : undefined;
          if (note?.type === 'records-lost') losses?.set(note.id, note);
          else if (note) saga.notes.push(note);
          else if (!isNote(entry)) saga.events.push(envelope);
        }
        progress.advance(batch.length);
      }
      for (const [id, { events, notes }] of sagas) {
        // Its notes tell of an event from before `since`.
        if (from && events.length === 0 && notes.some(({ event }) => event)) continue;
        for (const view of foldSagas(topology, events, notes)) {
          if (view.startedAt >= (since ?? 0) && view.flow === (flow ?? view.flow)) yield { id, ...view };
        }
      }
    }
  } finally {
    progress.end();
  }
}
