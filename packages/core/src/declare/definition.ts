import type {
  OriginDeclaration,
  ParticipantDeclaration,
  ReactionDeclaration,
  StepDeclaration,
} from './declaration.ts';
import { modelOf } from '../kinds/kinds.ts';
import type { PlanDeclaration } from '../kinds/plan/declaration.ts';
import type { EventType } from './event.ts';
import type { Flow } from './flow.ts';
import type { AnyOrchestrationOptions } from './orchestration.ts';
import type { PlanParts } from './plan.ts';
import type { AnyOriginOptions } from './origin.ts';
import { outsideEventsOf } from './outside-event.ts';
import type { AnyReactionOptions } from './reaction.ts';
import type { AnyStepOptions } from './step.ts';

interface HandlerOf<Declaration extends { kind: string }, Options> {
  readonly kind: Declaration['kind'];
  readonly name: string;
  readonly declaration: Declaration;
  readonly options: Options;
}

export type StepHandler = HandlerOf<StepDeclaration, AnyStepOptions> & { readonly flow: Flow };
export type OriginHandler = HandlerOf<OriginDeclaration, AnyOriginOptions> & { readonly flow: Flow };
export type ReactionHandler = HandlerOf<ReactionDeclaration, AnyReactionOptions>;
export type PlanHandler = HandlerOf<PlanDeclaration, AnyOrchestrationOptions> & {
  readonly flow: Flow;
  /** By flow version. */
  readonly plans: ReadonlyMap<number, PlanParts>;
};
export type Handler = StepHandler | OriginHandler | ReactionHandler | PlanHandler;
export type AnyOriginHandler = OriginHandler | PlanHandler;

/** Whether it begins and ends a flow's sagas. */
export function isOrigin(handler: Handler | undefined): handler is AnyOriginHandler {
  return handler !== undefined && modelOf(handler.declaration).deadlineMs !== undefined;
}

/** A participant with its code, its users' types erased. */
export interface Definition {
  /** Of its handlers' declarations. A tool may load a participant that another release declared. */
  readonly format?: number;
  readonly name: string;
  readonly migrations: string | URL | undefined;
  readonly publishes: readonly EventType[];
  readonly handlers: Map<string, Handler>;
  /** Every event that it consumes or emits, by name, but for outside events. */
  readonly events: Map<string, EventType>;
}

/** What people know a handler by, given the name that it is stored under. */
export function knownNameOf({ handlers }: Definition, stored: string): string {
  const handler = handlers.get(stored);
  return (handler && modelOf(handler.declaration).knownAs) ?? stored;
}

// A registered symbol, so that tools can read a participant made by another copy of this package.
export const DEFINITION: symbol = Symbol.for('quadrille.definition');

export function isParticipant(value: unknown): value is { readonly name: string } {
  return typeof value === 'object' && value !== null && DEFINITION in value;
}

export function definitionOf(participant: { readonly name: string }): Definition {
  return Reflect.get(participant, DEFINITION) as Definition;
}

export function declarationOf({
  format,
  name,
  handlers,
  publishes,
  events,
}: Definition): ParticipantDeclaration {
  const outside = new Set([...handlers.values()].flatMap(outsideEventsOf).map((event) => event.name));
  return {
    format,
    name,
    handlers: [...handlers.values()].map((handler) => handler.declaration),
    publishes: publishes.map((event) => event.name),
    schemas: Object.fromEntries([...events.values()].map((event) => [event.name, event.schema])),
    ...(outside.size > 0 && { outside: [...outside] }),
  };
}
