import { eventsOf } from '../join.ts';
import { arrivals, type Debt, type Outlook, type Progress, wasDiscarded } from '../progress.ts';
import { decideOrigin, type OriginState } from './decide.ts';
import type { OriginDeclaration } from './declaration.ts';

/** Gives `decideOrigin` the events that the topics show, to see which ending they call for. */
export function originDebts(origin: OriginDeclaration, progress: Progress): Debt[] {
  const { flow, cancelOn, completeOn, commit } = origin;
  const { seen, startedAt, deadlineAt } = progress;
  if (seen.has(flow.completes) || seen.has(flow.cancels)) return [];

  // The ending of a newer saga is owed all the same, by a newer instance than the one that announced itself last.
  const flowVersion = Math.min(progress.flowVersion, flow.version);
  const goAhead = commit && seen.has(commit.emits) ? 'given' : undefined;
  let state: OriginState = { status: 'running', flowVersion, goAhead };
  // Topics have no order among themselves, so where both endings are called for, it expects the worse.
  for (const [event, time] of [
    ...arrivals(progress, cancelOn),
    ...arrivals(progress, commit?.refusal ? [commit.refusal] : []),
    ...arrivals(progress, eventsOf([...(commit?.on ?? []), ...completeOn])),
  ]) {
    const decision = decideOrigin(origin, state, { kind: 'event', event, flowVersion });
    if ('emits' in decision) {
      const since = Math.max(startedAt, time);
      if (!goAhead && wasDiscarded(progress, since)) break;
      return [{ event: decision.emits, work: decision.action, since, dueAt: since }];
    }
    if ('state' in decision) state = decision.state;
  }
  if (decideOrigin(origin, state, { kind: 'cancel' }).action !== 'cancel') return [];
  return [{ event: flow.cancels, work: 'deadline', since: Math.max(...seen.values()), dueAt: deadlineAt }];
}

/** From the go-ahead until the pivot refuses, no event and no deadline unwinds the saga. */
export function originOutlook({ commit }: OriginDeclaration, { seen }: Progress): Outlook | undefined {
  if (!commit || !seen.has(commit.emits) || seen.has(commit.refusal ?? '')) return undefined;
  return { phase: 'at-the-pivot', asks: new Map(), awaits: [] };
}
