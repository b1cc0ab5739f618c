import type { ParticipantDeclaration } from '@quadrille/core/internal/flows';
import { ownTopics } from '@quadrille/core/internal/wire';
import { z } from 'zod';
import { readJsonFile } from '../project/json-file.ts';
import { tooOldFor, UPGRADE } from '../terminal/too-old.ts';

const TWO_CAUSES = `If a person wrote the file, look for a misspelling. If a newer release wrote it, the file is sound and this command is too old to read it. ${UPGRADE}`;

/** Unless `strict`, what this command does not know is left out, where it would be an error. */
export function readDeclarations(path: string, strict = true): ParticipantDeclaration[] {
  const participants = z.array(ownTopics.declarations.shape({ strict })).min(1);
  const file = strict ? z.strictObject({ participants }) : z.object({ participants });
  return readJsonFile(path, file, 'the declarations file', TWO_CAUSES).participants;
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
