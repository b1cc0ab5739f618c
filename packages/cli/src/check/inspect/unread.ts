import type { ParticipantDeclaration } from '@quadrille/core/internal/flows';
import { tooOldFor, UPGRADE } from '../../terminal/too-old.ts';
import type { Finding } from '../finding.ts';

export function unreadParts(participant: ParticipantDeclaration): Finding[] {
  if (participant.unread === undefined) return [];
  const message = `${tooOldFor(participant)} So nothing is proved.`;
  return [{ severity: 'error', rule: 'unreadable', subject: participant.name, message, remedy: UPGRADE }];
}
