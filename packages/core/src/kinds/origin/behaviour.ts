import { type Behaviour, type Happening, including, type Local, type Transition } from '../behaviour.ts';
import { decideOrigin, type OriginInput, type OriginState } from './decide.ts';
import type { OriginDeclaration } from './declaration.ts';

interface OriginLocal extends Local {
  readonly stored: OriginState;
}

const FACTS = {
  complete: 'completed',
  cancel: 'cancelled',
  remember: undefined,
  commit: 'committed',
  release: 'released',
} as const;

/** Offers `decideOrigin` everything that the runtime could, and notes what it decides. */
export function originBehaviour(
  origin: OriginDeclaration,
  consumes: readonly string[],
  flowVersion: number,
): Behaviour<OriginLocal> {
  const inputs: [Happening, OriginInput][] = [[{ kind: 'deadline' }, { kind: 'cancel' }]];
  for (const event of consumes) {
    inputs.push([
      { kind: 'deliver', event },
      { kind: 'event', event, flowVersion },
    ]);
  }

  return {
    initial: { facts: [], emitted: [origin.flow.starts], stored: { status: 'running', flowVersion } },
    transitions: (from) =>
      inputs.flatMap(([happening, input]): Transition<OriginLocal>[] => {
        const decision = decideOrigin(origin, from.stored, input);
        if (!('state' in decision)) return [];
        const { action, state } = decision;
        const emits = 'emits' in decision ? decision.emits : undefined;
        const facts = including(from.facts, FACTS[action]);
        return [
          {
            move: { ...happening, action, emits },
            to: { facts, emitted: including(from.emitted, emits), stored: state },
            // An event that it has noted already may never come again.
            optional: input.kind === 'event' && from.stored.arrived?.includes(input.event),
            defect: from.stored.status === 'running' ? undefined : 'goes on after the saga has ended',
          },
        ];
      }),
  };
}
