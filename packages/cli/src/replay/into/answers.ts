import type { HandlerModel } from '@quadrille/core/internal/flows';
import type { Recorded } from '../../topics/recorded.ts';

/** A plan's command names one cause, but may have waited for many answers. This tells which, of any of `commands`. */
export function answersNeededBy(
  { orchestration, outputs }: HandlerModel,
  commands: readonly Recorded[],
  events: readonly Recorded[],
): (answer: Recorded) => boolean {
  if (!orchestration) return () => false;
  /** Such as `sellers/3`, for an ask inside an `each`. */
  const branchOf = ({ ask = '', flowVersion }: Pick<Recorded, 'ask' | 'flowVersion'>): string | undefined => {
    const [name = '', index] = ask.split('/');
    const plan = orchestration.plans.find(({ version }) => version === flowVersion);
    return index && `${plan?.asks.get(name)?.each}/${index}`;
  };
  const byId = new Map(events.map((event) => [event.id, event]));
  const [precedents, finished] = [new Set<string>(), new Set<string | undefined>()];
  for (const command of commands) {
    const output = outputs.find(({ event }) => event === command.type);
    for (const { event, ask } of output?.follows?.(command) ?? []) precedents.add(`${event} ${ask}`);
    // With `atOnce`, a branch starts because another has finished.
    const freed = branchOf({ ...command, ask: byId.get(command.causationId ?? '')?.ask });
    if (freed && freed !== branchOf(command)) finished.add(freed);
  }
  const flowVersion = commands[0]?.flowVersion;
  return ({ type, ask = '' }) =>
    [ask, ask.split('/')[0]].some((each) => precedents.has(`${type} ${each}`)) ||
    finished.has(branchOf({ ask, flowVersion }));
}
