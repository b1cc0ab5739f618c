import type { Flow, Handler, System } from '../system.ts';
import { actorOf, type Setting } from './actors.ts';
import type { Actor } from './machine.ts';

/** One event that a reaction, or a participant's own code, may or may not publish. */
export interface Publisher {
  readonly participant: string;
  readonly reaction?: Handler;
  readonly emits: string;
}

/** The publishers whose events reach the flow, directly or through reactions. */
export function publishersFor(system: System, flow: Flow): Publisher[] {
  const everyPublisher: Publisher[] = [
    ...system.participants.flatMap(({ name, publishes }) =>
      publishes.map((emits) => ({ participant: name, emits })),
    ),
    ...system.handlers
      .filter(({ flow: own }) => !own)
      .flatMap((reaction) =>
        reaction.emits.map((emits) => ({ participant: reaction.participant, reaction, emits })),
      ),
  ];
  const heard = new Set([...flow.origins, ...flow.steps].flatMap(({ consumes }) => consumes));
  for (const event of heard) {
    for (const { emits, reaction } of everyPublisher) {
      if (emits === event) reaction?.consumes.forEach((trigger) => heard.add(trigger));
    }
  }
  return everyPublisher.filter(({ emits }) => heard.has(emits));
}

/** A reaction's events do not depend on one another, so each is explored as an actor of its own. */
export function publisherActor({ participant, reaction, emits }: Publisher, setting: Setting): Actor {
  if (reaction) return { ...actorOf(reaction, setting), tries: (move) => move.emits === emits };
  const to = { facts: [], emitted: [emits] };
  return {
    participant,
    behaviour: {
      initial: { facts: [], emitted: [] },
      transitions: ({ emitted }) =>
        emitted.length > 0 ? [] : [{ move: { kind: 'publish', emits }, to, optional: true }],
    },
  };
}
