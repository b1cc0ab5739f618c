import { consumedBy } from '@quadrille/core/internal';
import type { Move } from '../finding.ts';
import type { Flow, Reaction, System } from '../system.ts';
import type { Behaviour } from './machine.ts';

/** One event that a reaction, or a participant's own code, may or may not publish. */
export interface Publisher {
  readonly participant: string;
  readonly reaction?: Reaction;
  readonly emits: string;
}

/** The publishers whose events reach the flow, directly or through reactions. */
export function publishersFor(system: System, flow: Flow): Publisher[] {
  const everyPublisher: Publisher[] = [
    ...system.participants.flatMap(({ name, publishes }) =>
      publishes.map((emits) => ({ participant: name, emits })),
    ),
    ...system.handlers
      .filter((handler) => handler.kind === 'reaction')
      .flatMap((reaction) =>
        reaction.emits.map((emits) => ({ participant: reaction.participant, reaction, emits })),
      ),
  ];
  const heard = new Set([...flow.origins, ...flow.steps].flatMap(consumedBy));
  for (const event of heard) {
    for (const { emits, reaction } of everyPublisher) {
      if (emits === event) reaction?.on.forEach((trigger) => heard.add(trigger));
    }
  }
  return everyPublisher.filter(({ emits }) => heard.has(emits));
}

export function publisherBehaviour({ participant, reaction, emits }: Publisher): Behaviour {
  const moves: Move[] = reaction
    ? reaction.on.map((event) => ({ kind: 'publish', participant, handler: reaction.name, event, emits }))
    : [{ kind: 'publish', participant, emits }];
  return {
    id: 'publisher',
    initial: { facts: [], emitted: [] },
    transitions: ({ emitted }) =>
      emitted.length > 0
        ? []
        : moves.map((move) => ({ move, to: { facts: [], emitted: [emits] }, optional: true })),
  };
}
