import { type Behaviour, including } from '../behaviour.ts';
import type { HandlerModel } from '../model.ts';
import type { ReactionDeclaration } from './declaration.ts';

export function reactionModel(reaction: ReactionDeclaration): HandlerModel {
  const { name, knownAs = name, on, once, emits, from, retired } = reaction;
  return {
    name,
    knownAs,
    once,
    keepsOrder: true,
    from,
    retired,
    consumes: on,
    triggers: on.map((event) => ({ event })),
    unwinders: [],
    emits,
    outputs: emits.map((event) => ({ event, role: 'other', needs: [] })),
    stages: [{ work: 'react', caption: [retired ? `${knownAs} (retired)` : knownAs], hears: on, emits }],
    features: [],
    undoable: false,
    workFor: () => 'react',
    needsData: () => true,
    mayRefuse: () => false,
    behaviour: () => reactionBehaviour(reaction),
    owes: () => [],
  };
}

/** Only its code knows what it publishes, so on any of its events it may publish any of its `emits`, or none. */
function reactionBehaviour({ on, emits: publishable }: ReactionDeclaration): Behaviour {
  return {
    initial: { facts: [], emitted: [] },
    transitions: ({ facts, emitted }) =>
      publishable
        .filter((emits) => !emitted.includes(emits))
        .flatMap((emits) =>
          on.map((event) => ({
            move: { kind: 'publish', event, emits },
            to: { facts, emitted: including(emitted, emits) },
            optional: true,
          })),
        ),
  };
}
