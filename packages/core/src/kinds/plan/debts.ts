import {
  type AskStanding,
  type Debt,
  type Outlook,
  type Progress,
  type SagaPhase,
  wasDiscarded,
} from '../progress.ts';
import { decidePlan, type PlanDecision } from './decide.ts';
import type { PlanDeclaration, PlanNode } from './declaration.ts';
import { type Shown, type ShownAsk, shownPlan } from './shown.ts';
import type { PlanState } from './state.ts';
import type { Send } from './walk.ts';

export const PHASES: Record<PlanState['phase'], SagaPhase | undefined> = {
  forward: undefined,
  halting: 'asked-the-pivot',
  committed: 'past-the-pivot',
  unwinding: 'unwinding',
};

/** Puts the plan in the state that the topics show, and asks `decidePlan` what it will send from there. */
export function planDebts(plan: PlanDeclaration, progress: Progress): Debt[] {
  const { flow } = plan;
  const steps = stepsOf(plan, progress);
  if (!steps || progress.seen.has(flow.completes) || progress.seen.has(flow.cancels)) return [];
  const { asks, state, least, likely } = shownPlan(steps, progress);
  const since = asks.reduce((latest, { seen }) => Math.max(latest, ...seen.values()), progress.startedAt);
  const eventsOf = ({ sends, ends }: PlanDecision): string[] =>
    ends ? [ends === 'complete' ? flow.completes : flow.cancels] : [...new Set(sends.map(requestOf))];

  const hasGivenUp = state.phase === 'forward' && wasDiscarded(progress, since);
  if (!hasGivenUp && eventsOf(decidePlan(steps, state, { kind: 'go' }, least)).length > 0) {
    const next = decidePlan(steps, state, { kind: 'go' }, likely);
    return eventsOf(next).map((event) => ({ event, work: next.ends ?? 'advance', since, dueAt: since }));
  }
  // Where a cancellation changes nothing, as past the pivot, no deadline is left.
  const [event] = eventsOf(decidePlan(steps, state, { kind: 'cancel' }, least));
  const dueAt = asks.reduce((first, ask) => Math.min(first, timesOutAt(ask)), progress.deadlineAt);
  return event ? [{ event, work: 'deadline', since, dueAt }] : [];
}

export function planOutlook(plan: PlanDeclaration, progress: Progress): Outlook | undefined {
  const steps = stepsOf(plan, progress);
  if (!steps) return undefined;
  const { asks, state } = shownPlan(steps, progress);
  const isAtPivot = asks.some(({ place }) => place.phase === 'pivot');
  return {
    phase: PHASES[state.phase] ?? (isAtPivot ? 'at-the-pivot' : undefined),
    asks: new Map(asks.map((ask) => [ask.id, standingOf(ask, state)])),
    awaits: asks.flatMap(answerOwed),
  };
}

function stepsOf({ plans }: PlanDeclaration, { flowVersion }: Progress): readonly PlanNode[] | undefined {
  return plans.find(({ version }) => version === flowVersion)?.steps;
}

function requestOf({ place, request }: Send): string {
  return request === 'recall' && place.recall ? place.recall.asks : place.command.asks;
}

function timesOutAt({ place, status, seen }: ShownAsk): number {
  return status === 'asked' ? Number(seen.get(place.command.asks)) + (place.timeoutMs ?? Infinity) : Infinity;
}

function standingOf({ place, status, seen }: ShownAsk, { phase }: Shown['state']): AskStanding {
  if (status === 'recalled') return seen.has(place.command.refuses ?? '') ? 'refused' : 'recalled';
  if (status === 'recalling') return status;
  if (phase === 'unwinding') return 'held-up';
  return status === 'done' ? 'done' : 'asked';
}

/** Only a step's own notes tell a wait from a silence, so an answer to a command is never late by this account. */
function answerOwed({ id, place: { command, recall, phase }, status, seen }: ShownAsk): Debt[] {
  if (status === 'asked') {
    const since = Number(seen.get(command.asks));
    return [{ event: command.succeeds, ask: id, work: 'run', since, dueAt: Infinity }];
  }
  if (status !== 'recalling' || !recall) return [];
  const since = Number(seen.get(recall.asks));
  return [{ event: recall.answers, ask: id, work: phase ? 'halt' : 'undo', since, dueAt: since }];
}
