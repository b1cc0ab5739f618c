import { eventsOf } from '../join.ts';
import type { HandlerModel, Output } from '../model.ts';
import type { OriginDeclaration } from '../origin/declaration.ts';
import { originDebts } from '../origin/debts.ts';
import { planDebts, planOutlook } from './debts.ts';
import { outlineOf, precedentsIn } from './outline.ts';
import { originModel } from '../origin/model.ts';
import { planBehaviour } from './behaviour.ts';
import type { PlanDeclaration } from './declaration.ts';
import { placesOf } from './places.ts';

export function planModel(plan: PlanDeclaration): HandlerModel {
  const { name, flow, deadlineMs, choreographed } = plan;
  const { starts, completes, cancels } = flow;
  const places = plan.plans.flatMap(({ steps }) => [...placesOf(steps).values()]);
  const successes = unique(places.map(({ command }) => command.succeeds));
  const setbacks = unique(places.flatMap(({ command, recall }) => [command.refuses, recall?.answers]));
  const requests = unique(places.flatMap(({ command, recall }) => [command.asks, recall?.asks]));
  const awaited = unique(choreographed.flatMap(({ completeOn }) => eventsOf(completeOn)));
  const unwinders = unique([...setbacks, ...choreographed.flatMap(({ cancelOn }) => cancelOn)]);
  const follows = precedentsIn(plan);
  const outputs: Output[] = [
    { event: starts, role: 'start', needs: [] },
    { event: completes, role: 'complete', needs: [starts], follows },
    { event: cancels, role: 'cancel', needs: [starts], follows },
    ...requests.map((event): Output => ({ event, role: 'other', needs: [starts], follows })),
  ];
  return {
    name,
    flow,
    deadlineMs,
    once: 'per-saga',
    // An answer's outcome must be stored at once, whatever has become of another's.
    keepsOrder: false,
    consumes: unique([starts, ...successes, ...awaited, ...unwinders]),
    triggers: successes.map((event) => ({ event })),
    unwinders,
    emits: outputs.map(({ event }) => event),
    outputs,
    stages: [
      { work: 'advance', caption: [`plan of ${name}`], hears: [...successes, ...unwinders], emits: requests },
    ],
    outline: outlineOf(plan.plans.find(({ version }) => version === flow.version)?.steps ?? []),
    features: [],
    undoable: true,
    workFor: (event) => (event === completes ? 'complete' : event === cancels ? 'cancel' : 'advance'),
    needsData: (event) => successes.includes(event),
    mayRefuse: () => false,
    orchestration: {
      plans: plan.plans.map(({ version, steps }) => planBehaviour(version, steps)),
      choreographed: choreographed.map(({ version }) => version),
    },
    behaviour(setting) {
      const earlier = originAt(plan, setting.flowVersion);
      if (earlier) return originModel(earlier).behaviour(setting);
      throw new RangeError(
        `Version ${setting.flowVersion} of "${name}" has a plan, which "orchestration" describes.`,
      );
    },
    owes(progress) {
      const earlier = originAt(plan, progress.flowVersion);
      return earlier ? originDebts(earlier, progress) : planDebts(plan, progress);
    },
    outlook: (progress) => planOutlook(plan, progress),
  };
}

/** The origin that the flow had at a version from before its plan. */
export function originAt(plan: PlanDeclaration, version: number): OriginDeclaration | undefined {
  const { name, flow, deadlineMs } = plan;
  const earlier = plan.choreographed.find((each) => each.version === version);
  if (!earlier) return undefined;
  return {
    kind: 'origin',
    name,
    flow,
    deadlineMs,
    completeOn: earlier.completeOn,
    cancelOn: earlier.cancelOn,
  };
}

function unique(events: readonly (string | undefined)[]): string[] {
  return [...new Set(events.filter((event) => event !== undefined))];
}
