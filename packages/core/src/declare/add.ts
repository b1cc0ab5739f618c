import { QuadrilleError } from '../errors.ts';
import { clashesAmong } from '../kinds/clashes.ts';
import { modelOf } from '../kinds/kinds.ts';
import { expandOrigin, expandReaction, expandStep } from './decider/expand.ts';
import type { Definition, Handler } from './definition.ts';
import { milliseconds } from './duration.ts';
import { type EventType, requireName } from './event.ts';
import { type Flow, requirePositiveInteger } from './flow.ts';
import { partsOf } from './join.ts';
import { type AnyOrchestrationOptions, describeOrchestration } from './orchestration.ts';
import { type AnyOriginOptions, describeOrigin } from './origin.ts';
import { isOutsideEvent } from './outside-event.ts';
import { type AnyReactionOptions, describeReaction } from './reaction.ts';
import { type AnyServedStepOptions, asStep } from './served-step.ts';
import { type AnyStepOptions, describeStep } from './step.ts';

// Each of these adds a handler, and the events that it names, to a participant's definition.

/** Returns the name that the step is stored under. */
export function addStep(
  definition: Definition,
  flow: Flow,
  name: string,
  written: AnyStepOptions | AnyServedStepOptions,
): string {
  const given = expandStep(name, written);
  const [options, serving] = 'command' in given ? asStep(name, given) : [given, undefined];
  const declaration = describeStep(flow, name, options, serving);
  const { on, succeeds, refuses, undo } = options;
  addEvents(definition, [...partsOf(on), succeeds, refuses, ...(undo?.on ?? []), undo?.emits]);
  addEvents(
    definition,
    serving
      ? [flow.completes, serving.recall?.asks, serving.recall?.answers]
      : [flow.completes, flow.cancels],
  );
  addHandler(definition, { kind: 'step', name: declaration.name, flow, declaration, options });
  return declaration.name;
}

export function addOrigin(definition: Definition, flow: Flow, written: AnyOriginOptions): void {
  const options = expandOrigin(flow.name, written);
  const declaration = describeOrigin(flow, options);
  const { complete, cancel, commit } = options;
  addEvents(definition, [flow.starts, flow.completes, flow.cancels, ...partsOf(complete.on), ...cancel.on]);
  if (commit) addEvents(definition, [...partsOf(commit.on), commit.emits, commit.refusal]);
  addHandler(definition, { kind: 'origin', name: flow.name, flow, declaration, options });
}

export function addPlan(definition: Definition, flow: Flow, written: AnyOrchestrationOptions): void {
  const options = expandOrigin(flow.name, written);
  const { declaration, plans, events } = describeOrchestration(flow, options);
  addEvents(definition, events);
  addHandler(definition, { kind: 'plan', name: flow.name, flow, declaration, options, plans });
}

export function addReaction(definition: Definition, name: string, written: AnyReactionOptions): void {
  const options = expandReaction(name, written);
  const declaration = describeReaction(name, options);
  const own = [options.on].flat().flatMap((event) => (isOutsideEvent(event) ? [] : event));
  addEvents(definition, [...own, ...(options.emits ?? [])]);
  addHandler(definition, { kind: 'reaction', name: declaration.name, declaration, options });
}

function addHandler({ name, handlers, publishes }: Definition, handler: Handler): void {
  const taken = [...handlers.values()].flatMap(bothNamesOf);
  for (const own of bothNamesOf(handler)) {
    requireName(handler.kind, own);
    if (!taken.includes(own)) continue;
    throw new QuadrilleError(
      'INVALID_DECLARATION',
      `Participant "${name}" has two handlers named "${own}" (an origin takes its flow's name, and "storedAs" keeps a name taken). Rename the new one.`,
    );
  }
  const { retry = [], concurrency = 1 } = handler.options;
  const effect = 'effect' in handler.options ? handler.options.effect : undefined;
  for (const duration of [...retry, effect?.timeout, effect?.settle]) {
    if (duration !== undefined) milliseconds(duration, `A duration of "${handler.name}"`);
  }
  requirePositiveInteger(`The concurrency of "${handler.name}"`, concurrency);
  const models = [...handlers.values(), handler].map(({ declaration }) => modelOf(declaration));
  const [clash] = clashesAmong([{ name, models, publishes: publishes.map((event) => event.name) }]);
  if (clash) throw new QuadrilleError('INVALID_DECLARATION', `${clash.message} ${clash.remedy}`);
  handlers.set(handler.name, handler);
}

function bothNamesOf({ name, declaration }: Handler): string[] {
  return [modelOf(declaration).knownAs ?? name, name];
}

export function addEvents({ name, events }: Definition, added: readonly (EventType | undefined)[]): void {
  for (const event of added) {
    if (!event) continue;
    if (isOutsideEvent(event)) {
      const message = `Participant "${name}" can use the outside event "${event.name}" only in the "on" of a reaction.`;
      throw new QuadrilleError('INVALID_DECLARATION', message);
    }
    const known = events.get(event.name) ?? event;
    if (JSON.stringify(known.schema) !== JSON.stringify(event.schema)) {
      throw new QuadrilleError(
        'INVALID_DECLARATION',
        `Participant "${name}" uses two schemas for "${event.name}". Import the event from one place, or give each of two files its own name.`,
      );
    }
    events.set(event.name, known);
  }
}
