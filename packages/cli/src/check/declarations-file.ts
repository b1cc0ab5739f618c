import type { ParticipantDeclaration } from '@quadrille/core/internal/flows';
import { ownTopics } from '@quadrille/core/internal/wire';
import { z } from 'zod';
import { readJsonFile } from '../project/json-file.ts';
import { tooOldFor, UPGRADE } from '../terminal/too-old.ts';

const file = z.strictObject({ participants: z.array(ownTopics.declarations.shape({ strict: true })).min(1) });

export function readDeclarations(path: string): ParticipantDeclaration[] {
  return readJsonFile(path, file, 'the declarations file').participants;
}

/** What `readDeclarations` reads. An announcement's own fields are left out. */
export function declarationsFile(participants: readonly ParticipantDeclaration[]): object {
  // A file with parts missing would pass for a whole one.
  const partial = participants.find(({ unread }) => unread !== undefined);
  if (partial) throw new Error(`${tooOldFor(partial)} ${UPGRADE}`);
  return {
    participants: participants.map(({ format = 1, name, handlers, publishes, schemas }) =>
      ownTopics.declarations.jsonOf({ format, name, handlers, publishes, schemas }),
    ),
  };
}
