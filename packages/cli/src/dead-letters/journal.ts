import type { Note } from '@quadrille/core';
import { openDeadLetters } from '@quadrille/core/internal/observe';
import { ownTopics } from '@quadrille/core/internal/wire';
import { Progress } from '../terminal/progress.ts';
import type { System } from '../topics/connect.ts';

export type DeadLetterNote = Extract<Note, { type: 'dead-letter' }> & { readonly storedAs?: string };

export interface DeadLetters {
  /** Oldest first. */
  readonly open: readonly DeadLetterNote[];
  /** Open or not, by id. */
  readonly all: ReadonlyMap<string, DeadLetterNote>;
}

/** Reads the whole journal, and keeps only the notes of work that has been a dead letter. */
export async function readDeadLetters({ transport, topology, journalTopic }: System): Promise<DeadLetters> {
  const all = new Map<string, DeadLetterNote>();
  const died = new Set<string>();
  const notes: Note[] = [];
  const progress = new Progress('Journal notes read');
  for await (const batch of transport.read({ topics: [journalTopic] })) {
    for (const note of batch
      .flatMap(({ value }) => ownTopics.journal.parse(value) ?? [])
      .map(topology.renamed)) {
      if (note.type === 'dead-letter') {
        all.set(note.deadLetterId, note);
        died.add(note.taskId);
      }
      if ('taskId' in note && died.has(note.taskId) && note.type !== 'retry') notes.push(note);
    }
    progress.advance(batch.length);
  }
  progress.end();
  return { open: openDeadLetters(notes), all };
}

export function requireKnown({ all }: DeadLetters, id: string): DeadLetterNote {
  const letter = all.get(id);
  if (letter) return letter;
  throw new Error(`No dead letter has the id ${JSON.stringify(id)}. "quadrille dead-letters" lists them.`);
}
