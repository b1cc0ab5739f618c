import type { ParticipantDeclaration } from '@quadrille/core/internal/flows';
import { inform, safe } from './output.ts';

export const UPGRADE = 'Upgrade @quadrille/cli.';

export function tooOldFor({ name, unread }: ParticipantDeclaration): string {
  return `This command is too old to read all that "${name}" declares. It left out ${unread}.`;
}

/** For a command that goes on with what it could read. */
export function warnIfTooOld(participants: Iterable<ParticipantDeclaration>): void {
  for (const participant of participants) {
    if (participant.unread !== undefined) inform(safe(`warning: ${tooOldFor(participant)} ${UPGRADE}`));
  }
}
