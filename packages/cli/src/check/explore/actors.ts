import type { Trace } from '../finding.ts';
import type { Handler } from '../system.ts';
import type { Actor } from './machine.ts';

/**
 * Which runs to explore. The first three hold every run between them:
 * - `uncancelled`: the origin never cancels.
 * - `cancelled`: the deadline passes before anything else. That stands for a deadline, a request or a
 *   cancelling event at any point before a go-ahead, since each emits the same event, and its delivery
 *   can be as late as any of theirs.
 * - `released`: the origin gives its go-ahead, and cancels afterwards. The deadline cannot come first
 *   here, since an origin that has cancelled gives no go-ahead.
 * - `no-deadline`: only an event can cancel.
 */
export type Runs = 'uncancelled' | 'cancelled' | 'released' | 'no-deadline';

export type Setting = Pick<Trace, 'flowVersion' | 'absent' | 'beforeRetirement'>;

export function actorOf({ participant, name, behaviour }: Handler, setting: Setting): Actor {
  return { participant, handler: name, behaviour: behaviour(setting) };
}

export function originIn(runs: Runs, origin: Handler, setting: Setting): Actor {
  const actor = actorOf(origin, setting);
  if (runs === 'released') {
    return {
      ...actor,
      tries: ({ kind }, { facts }) => kind !== 'deadline' || facts.includes('committed'),
      bars: (move, { facts }) =>
        does(move, 'complete') || (does(move, 'cancel') && !facts.includes('committed')),
    };
  }
  return {
    ...actor,
    tries: ({ kind }) => (kind === 'deadline') === (runs === 'cancelled'),
    bars: (move) => runs === 'uncancelled' && does(move, 'cancel'),
  };
}

function does(move: object, action: string): boolean {
  return 'action' in move && move.action === action;
}
