import type { Topology } from '../kinds/topology.ts';
import type { Holdup } from './holdups.ts';

/** What can be said of a handler that reports nothing. `lag` is its participant's unread events, if known. */
export function explainSilence(
  { handlers }: Topology,
  { participant, handler }: Pick<Holdup, 'participant' | 'handler'>,
  lag: number | undefined,
): string {
  const own = handlers.find((each) => each.participant === participant && each.name === handler);
  if (!own) return 'No participant has announced that it serves this. Check the program that should.';
  const unread = lag === 1 ? '1 unread event' : `${lag?.toLocaleString('en')} unread events`;
  if (own.from) {
    const otherwise = lag ? ` If these began later, its ${unread} may be why.` : '';
    return `It is declared with from: 'now', so it skips on purpose the sagas that began before it first started.${otherwise}`;
  }
  if (lag === undefined) return 'It reports no failure, and Kafka does not say how far it has read.';
  return lag > 0
    ? `It has ${unread} and reports no failure, so it is down or behind.`
    : 'It has read every event and reports no failure. It may have stopped with work in hand, be unable to publish, or run a release that skips these sagas.';
}
