import { eventsOf } from '../join.ts';
import type { HandlerModel } from '../model.ts';
import { originBehaviour } from './behaviour.ts';
import { originRoleOf } from './decide.ts';
import type { OriginDeclaration } from './declaration.ts';
import { originDebts } from './debts.ts';

export function originModel(origin: OriginDeclaration): HandlerModel {
  const { name, flow, completeOn, cancelOn, deadlineMs } = origin;
  const { starts, completes, cancels } = flow;
  const awaited = eventsOf(completeOn);
  const consumes = [...new Set([starts, ...awaited, ...cancelOn])];
  return {
    name,
    flow,
    deadlineMs,
    once: 'per-saga',
    consumes,
    triggers: completeOn,
    unwinders: cancelOn,
    emits: [starts, completes, cancels],
    outputs: [
      { event: starts, role: 'start', needs: [] },
      { event: completes, role: 'complete', needs: awaited },
      { event: cancels, role: 'cancel', needs: [starts] },
    ],
    stages: [
      { work: 'start', caption: [`begins ${name}`], hears: [], emits: [starts] },
      { work: 'complete', caption: [completes], hears: awaited, emits: [completes] },
      { work: 'cancel', caption: [cancels, 'or at the deadline'], hears: cancelOn, emits: [cancels] },
    ],
    features: [],
    undoable: true,
    workFor: (event) => originRoleOf(origin, event) ?? 'cancel',
    needsData: () => false,
    mayRefuse: () => false,
    behaviour: ({ flowVersion }) => originBehaviour(origin, consumes, flowVersion),
    owes: (progress) => originDebts(origin, progress),
  };
}
