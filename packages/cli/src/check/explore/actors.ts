import type { Trace } from '../finding.ts';
import type { Handler } from '../system.ts';
import type { Actor } from './machine.ts';

/**
 * Which runs to explore. The first two hold every run between them:
 * - `uncancelled`: the origin never cancels.
 * - `cancelled`: the deadline passes before anything else. That stands for a deadline, a request or a
 *   cancelling event at any point, since each emits the same event, and its delivery can be as late as
 *   any of theirs.
 * - `no-deadline`: only an event can cancel.
 */
export type Runs = 'uncancelled' | 'cancelled' | 'no-deadline';

export type Setting = Pick<Trace, 'flowVersion' | 'absent' | 'beforeRetirement'>;

export function actorOf({ participant, name, behaviour }: Handler, setting: Setting): Actor {
  return { participant, handler: name, behaviour: behaviour(setting) };
}

export function originIn(runs: Runs, origin: Handler, setting: Setting): Actor {
  return {
    ...actorOf(origin, setting),
    tries: ({ kind }) => (kind === 'deadline') === (runs === 'cancelled'),
    bars: (move) => runs === 'uncancelled' && 'action' in move && move.action === 'cancel',
  };
}
