import { consumedBy, decideOrigin, type OriginInput, type OriginState } from '@quadrille/core/internal';
import type { Happening } from '../finding.ts';
import type { Origin } from '../system.ts';
import { type Behaviour, including, type Local, type Transition } from './machine.ts';

/**
 * Which runs to explore. The first two hold every run between them:
 * - `uncancelled`: the origin never cancels.
 * - `cancelled`: the deadline passes before anything else. That stands for a deadline, a request or a
 *   cancelling event at any point, since each emits the same event, and its delivery can be as late as
 *   any of theirs.
 * - `no-deadline`: only an event can cancel.
 */
export type Runs = 'uncancelled' | 'cancelled' | 'no-deadline' | 'all';

interface OriginLocal extends Local {
  readonly stored: OriginState;
}

const FACTS = { complete: 'completed', cancel: 'cancelled', remember: undefined } as const;

export function originBehaviour(origin: Origin, flowVersion: number, runs: Runs): Behaviour<OriginLocal> {
  const inputs: [Happening, OriginInput][] = [];
  if (runs === 'cancelled' || runs === 'all') inputs.push([{ kind: 'deadline' }, { kind: 'cancel' }]);
  for (const event of runs === 'cancelled' ? [] : consumedBy(origin)) {
    inputs.push([
      { kind: 'deliver', event },
      { kind: 'event', event, flowVersion },
    ]);
  }

  return {
    id: origin.id,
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
            move: { participant: origin.participant, handler: origin.name, ...happening, action, emits },
            to: { facts, emitted: including(from.emitted, emits), stored: state },
            barred: runs === 'uncancelled' && action === 'cancel',
            defect: from.facts.length > 0 ? 'goes on after the saga has ended' : undefined,
          },
        ];
      }),
  };
}
