import { eventsOf } from '../join.ts';
import type { HandlerModel } from '../model.ts';
import { originBehaviour } from './behaviour.ts';
import { originRoleOf } from './decide.ts';
import type { OriginDeclaration } from './declaration.ts';
import { originDebts, originOutlook } from './debts.ts';

export function originModel(origin: OriginDeclaration): HandlerModel {
  const { name, flow, completeOn, cancelOn, deadlineMs, commit } = origin;
  const { starts, completes, cancels } = flow;
  const awaited = eventsOf(completeOn);
  const gates = eventsOf(commit?.on ?? []);
  const goAhead = commit ? [commit.emits] : [];
  const consumes = [
    ...new Set([starts, ...awaited, ...cancelOn, ...gates, ...(commit?.refusal ? [commit.refusal] : [])]),
  ];
  return {
    name,
    flow,
    deadlineMs,
    once: 'per-saga',
    keepsOrder: true,
    commit,
    consumes,
    triggers: completeOn,
    unwinders: cancelOn,
    emits: [starts, completes, cancels, ...goAhead],
    outputs: [
      { event: starts, role: 'start', needs: [] },
      { event: completes, role: 'complete', needs: awaited },
      { event: cancels, role: 'cancel', needs: [starts] },
      ...goAhead.map((event) => ({ event, role: 'other' as const, needs: gates })),
    ],
    stages: [
      { work: 'start', caption: [`begins ${name}`], hears: [], emits: [starts] },
      ...goAhead.map((event) => ({
        work: 'commit' as const,
        caption: [event, 'no return'],
        hears: gates,
        emits: [event],
      })),
      { work: 'complete', caption: [completes], hears: awaited, emits: [completes] },
      { work: 'cancel', caption: [cancels, 'or at the deadline'], hears: cancelOn, emits: [cancels] },
    ],
    features: commit ? ['commit'] : [],
    undoable: true,
    workFor: (event) => (event === completes ? 'complete' : (originRoleOf(origin, event) ?? 'cancel')),
    needsData: () => false,
    mayRefuse: () => false,
    behaviour: ({ flowVersion }) => originBehaviour(origin, consumes, flowVersion),
    owes: (progress) => originDebts(origin, progress),
    outlook: (progress) => originOutlook(origin, progress),
  };
}
