import type { Note } from '@quadrille/core';
import { foldSagas, openDeadLetters, type SagaView } from '@quadrille/core/internal/observe';
import { ownTopics } from '@quadrille/core/internal/wire';
import { Progress } from '../terminal/progress.ts';
import type { System } from '../topics/connect.ts';
import { type Backlogs, type Located, unreadIn } from '../topics/lag.ts';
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

/** What is wrong outside every saga. */
export interface Strays {
  /** By the note's id. */
  readonly losses: Map<string, LostRecords>;
  deadLetters: number;
}

/**
 * Folds every saga on the topics. Where they are partitioned alike, it holds one partition's sagas at a time.
 * It fills in `strays` as it goes, and needs `backlogs` to see the confirms that are owed.
 */
export async function* scanSagas(
  system: System,
  { flow, since }: Scope,
  { strays, backlogs }: { readonly strays?: Strays; readonly backlogs?: Backlogs } = {},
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
      const sagas = new Map<
        string,
        { events: (Omit<Recorded, 'sagaId' | 'record'> & Located)[]; notes: Note[] }
      >();
      for await (const batch of transport.read({ topics, partition, from })) {
        for (const entry of batch.map((record) => recordedIn(system, record))) {
          const { sagaId, record, ...envelope } = entry;
          if (sagaId === null) continue;
          const saga = sagas.get(sagaId) ?? { events: [], notes: [] };
          sagas.set(sagaId, saga);
          const note = isNote(entry) ? ownTopics.journal.parse(record.value) : undefined;
          if (note?.type === 'records-lost') strays?.losses.set(note.id, note);
          else if (note) saga.notes.push(note);
          else if (!isNote(entry)) saga.events.push({ ...envelope, record: placeOf(record) });
        }
        progress.advance(batch.length);
      }
      for (const [id, { events, notes }] of sagas) {
        // Its notes tell of an event from before `since`.
        if (from && events.length === 0 && notes.some(({ event }) => event)) continue;
        const views = foldSagas(topology, events, notes, backlogs && unreadIn(backlogs));
        if (strays && views.length === 0) strays.deadLetters += openDeadLetters(notes).length;
        for (const view of views) {
          if (view.startedAt >= (since ?? 0) && view.flow === (flow ?? view.flow)) yield { id, ...view };
        }
      }
    }
  } finally {
    progress.end();
  }
}

/** Without the record's bytes, which would fill the memory. */
function placeOf({ topic, partition, offset }: Located['record']): Located['record'] {
  return { topic, partition, offset };
}
