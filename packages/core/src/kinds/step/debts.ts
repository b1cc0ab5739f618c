import type { Outcome } from '../behaviour.ts';
import { recallOf } from '../command.ts';
import { eventsOf } from '../join.ts';
import { arrivals, type Debt, type Progress } from '../progress.ts';
import { decideStep, IDLE, type StepState } from './decide.ts';
import type { StepDeclaration } from './declaration.ts';

/** After one of these notes, a step that has not succeeded is not expected to. */
const GIVEN_UP: readonly string[] = ['empty-undo', 'blocked', 'abandoned', 'overtaken', 'discarded'];

/** Puts the step in the state that the topics show, and asks `decideStep` what it will do there. */
export function stepDebts(step: StepDeclaration, progress: Progress): Debt[] {
  const { flowVersion, notes, seen } = progress;
  const state = shownState(step, progress);
  const [undoing] = arrivals(progress, [step.flow.cancels, ...(step.undo?.on ?? [])]);
  if (undoing) {
    const [event, time] = undoing;
    const { action } = decideStep(step, state, { kind: 'event', event, flowVersion });
    // Work that was overdue before the undo came is no less so after it.
    const since = Math.min(time, (state.status !== 'waiting' && runDueAt(step, progress)) || time);
    const open = { event: step.succeeds, since, dueAt: since };
    if (state.status === 'calling') return [{ ...open, work: 'find-out' }];
    // It may read its trigger before the undo. A step with `from` may have skipped the saga, and says nothing then.
    const mayAct =
      state.status === 'waiting' || (!step.from && triggeredAt(step, state, progress) !== undefined);
    if (mayAct) return [{ ...open, work: 'answer' }];
    if (!step.undo || action !== 'undo') return [];
    const dueAt = Math.max(time, seen.get(step.succeeds) ?? time);
    return [{ event: step.undo.emits, work: 'undo', since: dueAt, dueAt }];
  }

  const deferredAt = notes.find(({ type }) => type === state.status)?.time;
  if (state.status === 'waiting' && deferredAt !== undefined) {
    const dueAt = Math.min(deferredAt + (step.timeoutMs ?? Infinity), progress.deadlineAt);
    return [{ event: step.succeeds, work: 'resolve', since: deferredAt, dueAt }];
  }
  const since =
    state.status === 'calling'
      ? (triggeredAt(step, IDLE, progress) ?? deferredAt)
      : triggeredAt(step, state, progress);
  if (since === undefined) return [];
  return [{ event: step.succeeds, work: 'run', since, dueAt: runDueAt(step, progress) ?? since }];
}

function runDueAt(step: StepDeclaration, progress: Progress): number | undefined {
  return (
    progress.notes.findLast(({ type }) => type === 'redriven')?.time ?? triggeredAt(step, IDLE, progress)
  );
}

/** A step that serves a command owes an answer for each ask. Its plan, and not it, answers for the deadline. */
export function servedDebts(step: StepDeclaration, progress: Progress): Debt[] {
  // A saga's asks are handled one after another, so none is late while the others are being answered.
  let activeAt = 0;
  const debts = [...progress.asks].flatMap(([ask, trail]) => {
    for (const event of trail.emitted) activeAt = Math.max(activeAt, trail.seen.get(event) ?? 0);
    activeAt = Math.max(activeAt, trail.notes.find(({ type }) => type === 'waiting')?.time ?? 0);
    return answersOwed(step, { ...progress, ...trail, deadlineAt: Infinity }).map((debt) => ({
      ...debt,
      ask,
    }));
  });
  return debts.map((debt) =>
    debt.work === 'resolve' ? debt : { ...debt, dueAt: Math.max(debt.dueAt, activeAt) },
  );
}

function answersOwed(step: StepDeclaration, progress: Progress): Debt[] {
  const { seen, flowVersion } = progress;
  const recall = step.serves && recallOf(step.serves.command, step.phase);
  const since = recall && seen.get(recall.asks);
  if (!recall || since === undefined) return stepDebts(step, progress);
  const input = { kind: 'event', event: recall.asks, flowVersion } as const;
  // A call or a reversal puts the answer off, and names none yet.
  const { emits: event = recall.answers } = decideStep(step, shownState(step, progress), input);
  return seen.has(event) ? [] : [{ event, work: step.phase ? 'halt' : 'undo', since, dueAt: since }];
}

function shownState(step: StepDeclaration, { emitted, notes }: Progress): StepState {
  const after = (outcome: Outcome): StepState => decideStep(step, IDLE, { kind: 'outcome', outcome }).state;
  if (step.undo && emitted.has(step.undo.emits)) return { status: 'undone' };
  // The refusal comes first, since the step that stands in for this one may emit the same success.
  if (step.refuses !== undefined && emitted.has(step.refuses)) return after('refused');
  if (emitted.has(step.succeeds)) return after('succeeded');
  if (notes.some(({ type }) => GIVEN_UP.includes(type))) return { status: 'blocked' };
  const deferred = (['calling', 'waiting'] as const).find((any) => notes.some(({ type }) => type === any));
  return deferred ? after(deferred) : IDLE;
}

/** When the event came that makes the step run, if one does. */
function triggeredAt(step: StepDeclaration, from: StepState, progress: Progress): number | undefined {
  const { flowVersion, startedAt } = progress;
  let state = from;
  for (const [event, time] of arrivals(progress, eventsOf(step.on))) {
    const decision = decideStep(step, state, { kind: 'event', event, flowVersion });
    if (decision.action === 'run') return Math.max(startedAt, time);
    state = decision.state;
  }
  return undefined;
}
