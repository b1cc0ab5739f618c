import { type Participant, participant } from '@quadrille/core';
import { definitionOf } from '@quadrille/core/internal/flows';

/** A participant with the name and tables of one of the shop's, and no handlers yet. */
export function standInFor(service: { readonly name: string }): Participant {
  return participant(service.name, { migrations: definitionOf(service).migrations });
}
